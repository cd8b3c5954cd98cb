"""The `automa` command. Each command imports what it needs when it runs, to keep the others quick."""

import gc
import os
import sys

import typer

from automa.cli import (
    creating,
    describing,
    editing,
    explaining,
    exporting,
    formatting,
    graphing,
    linting,
    playing,
    resolving,
    running,
    serving,
    simulating,
    testing,
)
from automa.cli.common import complain
from dsl.diagnostics import AutomaError
from interpreter.errors import InputError

app = typer.Typer(
    help="Write, check and play the automated opponents of board games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command("list")(describing.list_rulesets)
app.command()(describing.info)
app.command()(playing.play)
app.command()(serving.serve)
app.command()(running.run)
app.command()(resolving.do)
app.command()(creating.new)
app.command()(linting.lint)
app.command()(explaining.explain)
app.command()(formatting.fmt)
app.command()(testing.test)
app.command()(simulating.simulate)
app.command()(graphing.graph)
app.command()(exporting.sheet)
app.command()(exporting.schema)
app.command("compile")(exporting.compile_)
app.command()(editing.lsp)


def main() -> None:
    """Exit status: 0 fine; 1 the rules, the data or a test are at fault; 2 wrong usage."""
    # Loading makes many objects that last, and the collector would look at them all again and again.
    gc.set_threshold(100_000)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="automa")
    except AutomaError as error:
        complain(error)
        sys.exit(2 if isinstance(error, InputError) else 1)
    except BrokenPipeError:
        # Python flushes standard output once more on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        complain(f"{error.filename or 'cannot go on'}: {error.strerror}")
        sys.exit(1)
