"""What people write out of habit, from other languages, spreadsheets and plain English, and its meaning.

A pattern sees one line, without its indent and comment, and with each text shrunk to one letter in quotes.
A repair is advised only if the line then parses, so a pattern may match more than it should. The first
that helps is taken.
"""

from dsl.syntax.habits import clauses, declarations, expressions, signs, statements
from dsl.syntax.habits.parts import COLON, sure

HABITS = (
    *signs.QUOTES,
    *signs.SIGNS,
    *declarations.CAPITALS,
    *expressions.NUMBERS,
    *expressions.COMPARISONS,
    *clauses.CLAUSES,
    *statements.BLOCKS,
    *statements.CHANGES,
    *statements.STATEMENTS,
    *declarations.DECLARATIONS,
    *expressions.EXPRESSIONS,
    *declarations.NAMES,
    *clauses.SYNONYMS,
    sure(r"(?<=[\w)\]\"])$", ":", COLON),
)
