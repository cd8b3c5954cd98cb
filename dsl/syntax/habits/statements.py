"""The lines of a block."""

import re

from dsl.syntax.habits.parts import (
    COLON,
    COMPARE,
    IN_QUOTES,
    NAME,
    NO_END,
    PLACE,
    RANGE,
    START,
    TEXT,
    TYPE,
    VALUE,
    Habit,
    compared,
    maybe,
    one_text,
    operand,
    sure,
)


def _opener(meant: str, habits: str, why: str = "") -> Habit:
    return maybe(rf"(?i){START}(?:{habits})\b:?(?= |$)", meant, why)


CHANGES = (
    sure(rf"{START}(?:({PLACE}) ?([-+])\2|([-+])\3({PLACE}))$", r"\1\4 \2\3= 1"),
    sure(
        rf"{START}({PLACE}) ?([*/])= ?(.+)",
        lambda m: f"{m[1]} = {m[1]} {m[2]} {operand(m[3])}",
        "only `+=` and `-=` exist",
    ),
    maybe(r" ?=\+ ?", " += ", "`+=` adds, and `=` sets"),
    sure(r" ?(?::=|<-|←) ?", " = "),
    sure(rf"(?i){START}add (\d+) to ({PLACE})\.?$", r"\2 += \1"),
    maybe(rf"(?i){START}add (.+) to ({PLACE})$", r"\2 += \1", "for cards, use `put … on …`"),
    sure(rf"(?i){START}(?:subtract|deduct) (.+) from ({PLACE})$", r"\2 -= \1"),
    maybe(rf"(?i){START}(?:take|remove) (\d+) from ({PLACE})$", r"\2 -= \1"),
    sure(
        rf"(?i){START}(?:increase|increment|raise) ({PLACE})(?: by (.+))?$",
        lambda m: f"{m[1]} += {m[2] or 1}",
    ),
    sure(
        rf"(?i){START}(?:decrease|decrement|reduce|lower) ({PLACE})(?: by (.+))?$",
        lambda m: f"{m[1]} -= {m[2] or 1}",
    ),
    sure(
        rf"(?i){START}(multiply|divide) ({PLACE}) by (.+)",
        lambda m: f"{m[2]} = {m[2]} {'/' if m[1][0] in 'dD' else '*'} {operand(m[3])}",
    ),
    maybe(rf"(?i){START}(?:gain|add|get|earn) (\d+) ({PLACE})$", r"\2 += \1"),
    maybe(rf"(?i){START}(?:lose|spend|pay|subtract|remove) (\d+) ({PLACE})$", r"\2 -= \1"),
    sure(rf"(?i){START}(?:set|change|make) ({PLACE}) (?:to|=) ", r"\1 = "),
    sure(rf"{START}({PLACE}) becomes ", r"\1 = "),
    sure(
        rf"^((?:let|given|answer|var|define|score) {VALUE}(?: {TEXT})?)(?: "
        rf"(?:be|is|are|to|as|with|equals|==|(?:start(?:s|ing)?|begins) (?:at|with))|(?<=\"):) (?!{TYPE})",
        r"\1 = ",
        "one `=` gives a value",
    ),
    maybe(
        rf"^((?:let|given|answer|var|define|option|score|seats) {VALUE}(?: {TEXT})?):? (?!{TYPE})"
        rf"(?=[-\d\[]|(?:yes|no)$|\w+$(?<!\d))(?![a-z]\w*$(?<!yes)(?<!no))",
        r"\1 = ",
        "`=` gives a value",
    ),
    maybe(rf"{START}({PLACE}) ?([-+]) ?(\d+|(?<= ){VALUE})$", r"\1 \2= \3"),
    maybe(rf"{START}([-+])(\d+) ({PLACE})$", r"\3 \1= \2"),
    sure(
        r"^(?:if|else if|while|require|expect|when|once when|where|always)\b[^:]*",
        lambda m: compared(m[0]),
        COMPARE,
    ),
    maybe(
        rf"{START}({PLACE}) == ",
        r"\1 = ",
        "one `=` gives a value; to check one in a test, put `expect` first",
    ),
    maybe(r"^let (\S+ [-+]= )", r"\1", "`let` is only for a new name"),
    sure(r"(?<=\w) (?:defaults?(?: to| =|:)?|start(?:s|ing) at) ", " = ", "`=` gives the first value"),
    maybe(rf"^answer (\w+) (?:to|for) ({VALUE})$", r"answer \2 = \1"),
)

BLOCKS = (
    sure(r"(?i)^(?:elif|elsif|elseif|else_if|otherwise,? if|or if)\b", "else if"),
    sure(r"(?i)^(?:otherwise|or else|default|if not|case _)[:,]?$", "else:"),
    sure(r"(?i)^(?:otherwise|default)[:,]? ", "else: "),
    maybe(r"^else (?!if\b)(.+:)$", r"else if \1", "a plain `else:` has no condition"),
    sure(r"(?i)^((?:else )?if .+?|while .+?|for .+?|when .+?|else),? (?:then|do):?$", r"\1:", COLON),
    sure(r"(?i)^((?:else )?if .+?)(?:,? then|,) (?=\w)", r"\1: "),
    sure(r"^unless (.+?):", lambda m: f"if not {operand(m[1])}:"),
    maybe(r"^(?:repeat )?until (.+?):", lambda m: f"while not {operand(m[1])}:"),
    maybe(r"^(?:repeat|do|loop) (?=while )", ""),
    sure(r"^(?:loop|forever|repeat|repeat forever):$", "while yes:"),
    sure(r"^(?:(?:repeat|do|loop|for) )?(.+?)(?: times|(?<=\d) ?x)(?=:|$)", r"repeat \1", "only the number"),
    sure(r"(?i)^for ?_?(?:each|every|all)\b ?", "for "),
    maybe(
        rf"^for ?\((?:let |var |int )?({NAME}) ?= ?(\w+); ?\1 ?<(=?) ?([^;]+);[^;]*\+\+[^;]*\)",
        lambda m: f"for {m[1]} in {m[2]}..{m[4]}{'' if m[3] else ' - 1'}",
        RANGE,
    ),
    sure(rf"^for ?\((?:let |var |const )?({NAME}) (?:of|in) (.+)\)", r"for \1 in \2"),
    sure(rf"^(for {NAME}) (?:from|=|of) ", r"\1 in "),
    maybe(r"^(?:switch|select case|select)\b ?", "match "),
    maybe(r"^for (?=\w+\.\.)", "for n in ", "name the number that counts"),
    maybe(r"^(?:case|when) (?=.*:)", "", "a case of a `match` is only its value"),
    maybe(
        r"^(?:whenever|on|if) (?=.*:$)",
        "when ",
        "at the left margin, `when` watches a condition; an `if` is indented in a block",
    ),
    maybe(r"^when (?=.*:$)", "if ", "in a block, use `if`; a `when` stands at the left margin"),
    maybe(
        r"^(?!if |else |let |require |do .* else )(\w.*?) (if|unless) ((?:(?! else ).)+)$",
        lambda m: (
            f"if {m[3] if m[2] == 'if' else 'not ' + operand(m[3])}: {m[1]}"
            if not re.match(r"(var|define|option) |.* = ", m[1])
            else m[0]
        ),
        "the condition comes first",
    ),
    sure(r";(?= ?$)", ":", COLON),
)

_SAYS = r"print|say|display|show|echo|alert|console\.log|msgbox|write|output|message|instruct|announce|log"
STATEMENTS = (
    sure(rf"(?i){START}(?:{_SAYS}) ?\(({TEXT})\)$", r"tell \1"),
    maybe(rf"(?i){START}(?:{_SAYS}|tell (?:the )?(?:player|user)(?: to)?):? ?(?=f?\"|\(|plural)", "tell "),
    maybe(rf"{START}(?:input|prompt|pause)\b ?\(?({TEXT})\)?$", r"wait \1"),
    maybe(
        rf"{START}(?:wait|pause)(?: for (?:the )?player)?$",
        'wait "Take your turn."',
        "`wait` says what the player should do",
    ),
    maybe(
        rf"{START}(tell |wait )\(?((?:{VALUE},? )+{VALUE})\)?$", one_text, "braces put a value into a text"
    ),
    maybe(rf"({TEXT})(?:\.format\(| ?% ?\(?)({PLACE})\)?$", r'"… {\2} …"', "braces put a value into a text"),
    sure(
        r"^(automa|language|tell|wait|do|require|expect|given|answer|assume"
        r"|help|shuffle|phase|test|score|where|prefer)(?::| ?=) (?=.)",
        r"\1 ",
        "no sign follows the first word",
    ),
    sure(r"(?i)^(?:end|stop|finish|quit|exit)[ _]?(?:the )?game$|^game[ _]?over$", "end game"),
    maybe(r"(?i)^(?:end|next(?: \w+)?)$", "", NO_END),
    maybe(rf"{START}return (?:False|false|no)$", "fail", "it ends an action that did not happen"),
    maybe(rf"{START}return(?: True| true| yes)?$", "done", "it ends an action"),
    _opener("do", "call|run|perform|execute|try|goto|go to|use|then|play"),
    _opener("expect", "assert|check|verify|ensure|should", "in an action, use `require`"),
    _opener("require", "requires|needs?|must|only if"),
    sure(
        rf"^(require .+?)(?:,? (?:otherwise|or else|else tell|else fail|or)| else:|,|:)? ({TEXT})$",
        r"\1 else \2",
        "the reason follows `else`",
    ),
    sure(r"^(expect|require|given|assume) that ", r"\1 "),
    sure(r"^(expect .+?) (?:to be|to equal|should be) ", r"\1 == "),
    sure(r"^expect\((.+)\)\.to(?:Be|Equal)\((.+)\)$", r"expect \1 == \2"),
    sure(r"\b(or else|and also|and if so) do\b", r"\1", "one `do` runs the whole chain"),
    maybe(
        r"^(do .+?),? (?:else|otherwise|or|orelse|or_else) (?!else)(?:do )?(?!.* if )",
        lambda m: m[0] if " if " in m[1] else f"{m[1]} or else ",
        "actions are joined by `or else`, `and also` or `and if so`",
    ),
    maybe(
        r"^(do [^(]+?(?:\(.*?\))?)(?:,? and then|,? then| and|,) (?!also|if so)(?:do )?",
        r"\1 and also ",
        "actions are joined by `or else`, `and also` or `and if so`",
    ),
    sure(rf"{START}(shuffle|draw|put|remove|reset) the ", r"\1 "),
    sure(r"\b(on|onto|into|to|under|from|in) the (?=\w)", r"\1 "),
    sure(rf"{START}(?:({PLACE})\.shuffle(?:\(\))?|random\.shuffle\(({PLACE})\))$", r"shuffle \1\2"),
    maybe(rf"{START}({PLACE})\.(?:append|push|add)\((.+)\)$", r"\1 += [\2]", "for cards, use `put … on …`"),
    maybe(rf"({PLACE})\.(?:pop|draw|shift)\(\)", r"draw \1 onto discard", "name the pile that it goes to"),
    maybe(
        rf"\bdraw (?:(?:an?|one|1|the top|top) )?(?:card )?(?:from |of )?(?!card$)({PLACE})(?: "
        rf"(?:onto|to|into|on|in) ({PLACE}))?$",
        lambda m: f"draw {m[1]} onto {m[2] or 'discard'}",
        "a card goes from one pile `onto` another",
    ),
    maybe(
        rf"{START}(?:put|place|move|add) (.+) (?:in|into|onto|to|on|on top of) ({PLACE})$", r"put \1 on \2"
    ),
    maybe(rf"{START}put (.+) (?:on|at) (?:the )?bottom of ", r"put \1 under "),
    maybe(rf"{START}put all (?:the )?", "put "),
    maybe(rf"{START}do (?=(?:shuffle|put|remove|reset|tell|wait|end) )", "", "`do` is only for actions"),
    maybe(r"^(expect|require|if|while) ((?:[^,()\[\]]|\(.*\))+), (?!\")", r"\1 \2 and "),
    maybe(rf"^(phase )((?:{VALUE} ?[+&] ?)+{VALUE})(?=:)", one_text, "braces put a value into a text"),
    maybe(rf"{START}(remove .+) from \S+$", r"\1", "a card is taken from wherever it is"),
    maybe(rf"^score ({NAME}(?: \w+)*) ?= ", r'score "\1" = ', IN_QUOTES),
    maybe(rf"^score ({TEXT})(?::| \+=|,)? (?!=)", r"score \1 = "),
    maybe(r"^score (?![-+]?=)([^\"]+)$", r'score "Points" = \1', "each line of the score has a label"),
    maybe(
        rf"{START}(do {NAME}) (?:with )?(\d+|{NAME}\.[\w.]+|{TEXT}|(?<=with ).+)"
        rf"(?=$| or else| and also| and if so)",
        r"\1(\2)",
        "arguments stand in brackets",
    ),
    sure(r"^(do .+) (?:twice|(\d+) times)$", lambda m: f"repeat {m[2] or 2}: {m[1]}"),
    sure(r"^color\b", "colour"),
)
