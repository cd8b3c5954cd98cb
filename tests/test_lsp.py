"""The language server, through a real client. One server serves all the tests but the last two."""

import asyncio
import itertools
import re
import sys

import pytest
import pytest_lsp
from lsprotocol import types as lsp
from pytest_lsp import ClientServerConfig, LanguageClient

pytestmark = pytest.mark.asyncio(loop_scope="module")
SERVER = ClientServerConfig([sys.executable, "-m", "automa", "lsp", "--stdio"])
VERSIONS = itertools.count(1)

HEADER = 'automa "Hafen 🚢"\nlanguage 1\n'
MAIN = f"""{HEADER}
enum Suit: hearts, spades
type Order:
  suit: Suit
  größe: number
cards orders of Order from "orders.csv"
pile deck of Order
var münzen "Coins 🪙 <b>*" = 0
  help "What it has [saved](x)."
track fleet:
  | step | ships |
  | 1    | 2     |

game:
  put orders on deck
  do earn(amount: fleet.ships)
  tell "🎲🎲 {{münzen}}"
"""
TURN = """action earn(amount: number) "Earn":
  for card in deck:
    let bonus = card.größe
    if card.suit == hearts:
      münzen += amount + bonus

module generous:
  replace earn:
    do usual(amount + 1)
"""
ORDERS = "id,suit,größe\nraid,hearts,1\ntrade,spades,2\n"


@pytest_lsp.fixture(config=SERVER, scope="module", loop_scope="module")
async def client(lsp_client: LanguageClient):
    outlines = lsp.DocumentSymbolClientCapabilities(hierarchical_document_symbol_support=True)
    able = lsp.ClientCapabilities(text_document=lsp.TextDocumentClientCapabilities(document_symbol=outlines))
    await lsp_client.initialize_session(lsp.InitializeParams(able))
    yield
    await lsp_client.shutdown_session()


class Document:
    """An editor's tab. It counts in UTF-16 by itself, as an editor does."""

    def __init__(self, client, uri, text, language="automa"):
        self.client, self.uri, self.text = client, uri, text
        self.id = lsp.TextDocumentIdentifier(uri)
        item = lsp.TextDocumentItem(uri, language, next(VERSIONS), text)
        client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))

    def type(self, text):
        self.text = text
        self.client.diagnostics.pop(self.uri, None)
        versioned = lsp.VersionedTextDocumentIdentifier(next(VERSIONS), self.uri)
        change = lsp.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(versioned, [change]))

    def close(self):
        self.client.text_document_did_close(lsp.DidCloseTextDocumentParams(self.id))

    def at(self, marked):
        return place(self.text, marked)

    async def faults(self):
        return await faults(self.client, self.uri)

    async def hover(self, marked):
        found = await self.client.text_document_hover_async(lsp.HoverParams(self.id, self.at(marked)))
        assert not found or found.contents.kind == "plaintext"
        return found and found.contents.value

    async def definition(self, marked):
        found = await self.client.text_document_definition_async(
            lsp.DefinitionParams(self.id, self.at(marked))
        )
        return found and (found.uri, found.range.start)

    async def references(self, marked, declaration=True):
        params = lsp.ReferenceParams(lsp.ReferenceContext(declaration), self.id, self.at(marked))
        found = await self.client.text_document_references_async(params)
        return [(each.uri.rpartition("/")[2], each.range.start.line + 1) for each in found]

    async def offers(self, text):
        self.type(text.replace("‸", ""))
        found = await self.client.text_document_completion_async(lsp.CompletionParams(self.id, self.at(text)))
        return {item.label for item in found}

    async def actions(self, marked, only=None):
        cursor = lsp.Range(self.at(marked), self.at(marked))
        params = lsp.CodeActionParams(self.id, cursor, lsp.CodeActionContext([], only))
        return await self.client.text_document_code_action_async(params)

    async def fixed(self, marked):
        [action] = await self.actions(marked)
        return self.after(action.edit.changes[self.uri])

    async def formatted(self):
        params = lsp.DocumentFormattingParams(self.id, lsp.FormattingOptions(8, insert_spaces=False))
        return self.after(await self.client.text_document_formatting_async(params))

    def after(self, edits):
        text = self.text
        offsets = {(p.line, p.character): n for n in range(len(text) + 1) for p in [end_of(text[:n])]}
        for edit in edits:
            start, end = (offsets[p.line, p.character] for p in (edit.range.start, edit.range.end))
            text = text[:start] + edit.new_text + text[end:]
        return text


def end_of(text):
    lines = text.split("\n")
    return lsp.Position(len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2)


def place(text, marked):
    return end_of(text[: text.index(marked.replace("‸", "")) + marked.index("‸")])


async def faults(client, uri, until=lambda found: True):
    async with asyncio.timeout(60):
        while uri not in client.diagnostics or not until(client.diagnostics[uri]):
            await asyncio.sleep(0.01)
    return [(each.code, each.range.start) for each in client.diagnostics[uri] if each.severity == 1]


def has_an_error(found):
    return any(each.severity == 1 for each in found)


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "my rüles #1 100%"
    (folder / "parts").mkdir(parents=True)
    for name, text in {"main.automa": MAIN, "parts/turn.automa": TURN, "orders.csv": ORDERS}.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture
def tab(client, folder):
    tabs = []

    def opened(name, text=None, language="automa"):
        uri = name if ":" in name else (folder / name).as_uri()
        text = (folder / name).read_text(encoding="utf-8") if text is None else text
        tabs.append(Document(client, uri, text, language))
        return tabs[-1]

    yield opened
    for each in tabs:
        each.close()


async def test_unsaved_text_is_checked_with_the_folders_other_files(client, folder, tab):
    turn, main = tab("parts/turn.automa"), (folder / "main.automa").as_uri()
    assert await turn.faults() == []
    turn.type(TURN.replace("earn", "gain"))
    assert await faults(client, main, any) == [("unknown-name", place(MAIN, "do ‸earn"))]
    turn.type(TURN)
    assert await faults(client, main, lambda found: not found) == []


async def test_only_the_last_of_many_keystrokes_is_reported(tab):
    main = tab("main.automa")
    for length in range(1, 7):
        main.type(MAIN.replace("{münzen}", "{" + "münzen"[:length] + "}"))
    assert await main.faults() == []


async def test_a_file_joins_its_folder_when_its_title_is_taken_out(client, tab):
    text = "action rest: do earn(1)\n"
    other = tab("other.automa", HEADER + text)
    assert [code for code, _ in await other.faults()] == ["unknown-name"]
    other.type(text)
    assert await faults(client, other.uri, lambda found: not has_an_error(found)) == []


async def test_data_files_are_checked_on_disk_and_unsaved(client, folder, tab):
    csv, wrong = folder / "orders.csv", ORDERS.replace("spades", "spadez")
    await tab("main.automa").faults()
    csv.write_text(wrong, encoding="utf-8")
    event = lsp.FileEvent(csv.as_uri(), lsp.FileChangeType.Changed)
    client.workspace_did_change_watched_files(lsp.DidChangeWatchedFilesParams([event]))
    assert [at for _, at in await faults(client, csv.as_uri())] == [place(wrong, "‸spadez")]
    orders = tab("orders.csv", language="csv")
    assert await orders.fixed("spa‸dez") == ORDERS
    orders.type(ORDERS)
    assert await faults(client, orders.uri, lambda found: not found) == []


SVG = '<svg xmlns="http://www.w3.org/2000/svg"/>'
PO = 'msgid "Earn"\nmsgstr "Gagner"\n'


async def test_unsaved_pictures_and_translations_are_checked(client, folder, tab):
    (folder / "translations").mkdir()
    (folder / "translations" / "fr.po").write_text(PO)
    (folder / "coin.svg").write_text(SVG)
    main = tab("main.automa", MAIN + 'picture coin "coin" from "coin.svg"\n')
    assert await main.faults() == []
    tab("coin.svg", "<svg", language="xml")
    french = tab("translations/fr.po", PO.replace("Gagner", "{x}"), language="po")
    assert await faults(client, french.uri, bool) == [("bad-translation", lsp.Position(1, 0))]
    assert [code for code, _ in await faults(client, main.uri, has_an_error)] == ["unreadable-file"]


async def test_closing_the_last_file_clears_its_faults(client, folder):
    main = Document(client, (folder / "main.automa").as_uri(), MAIN + "var\n")
    assert [code for code, _ in await main.faults()] == ["syntax"]
    main.close()
    assert await faults(client, main.uri, lambda found: not found) == []


async def test_a_second_title_and_an_untitled_buffer_stand_alone(tab):
    text = f"{HEADER}game:\n  do earn(1)\n"
    for document in [tab("other.automa", text), tab("untitled:Untitled-1", text)]:
        assert await document.faults() == [("unknown-name", place(text, "‸earn"))]


async def test_a_game_that_cannot_start_is_reported(tab):
    text = f'{HEADER}option n = 1\nrequire n > 1 else "Too few"\ngame: tell "Hi"\n'
    assert await tab("untitled:2", text).faults() == [("play-error", place(text, "‸n > 1"))]


async def test_positions_survive_a_bom_crlf_and_astral_signs(tab):
    right = f'\ufeffvar n "🪙\u2028" = count([1])\n{HEADER}game: tell "🎲 {{n}}"\n'.replace("\n", "\r\n")
    document = tab("untitled:3", right.replace("count", "cuont"))
    assert await document.faults() == [("unknown-name", document.at("‸cuont"))]
    assert await document.definition("{‸n}") == (document.uri, lsp.Position(0, 5))
    assert await document.fixed("cu‸ont") == right


async def test_a_tables_keys_are_its_columns(tab):
    text = f'{HEADER}table bonus[level, round]:\n  | level | round |\n  | 1 | 2.. |\ngame: tell "{{bonus}}"\n'
    document = tab("untitled:4", text)
    assert await document.faults() == []
    assert await document.definition("‸round]") == (document.uri, document.at("‸round |"))
    assert await document.offers(text.replace("round]", "‸]")) == {"level", "round"}


async def test_completion_on_a_names_being_edited_line(tab):
    turn = tab("parts/turn.automa")
    await turn.faults()
    loop = TURN[: TURN.index("      münzen")]
    offers = await turn.offers(f"{loop}      münzen += (‸")
    assert {"amount", "card", "bonus", "münzen", "earn", "spades", "raid", "count", "if"} <= offers
    assert not {"usual", "happened"} & offers
    assert {"amount", "card", "bonus"} & await turn.offers(f"{loop}      done\n  ‸") == {"amount"}
    assert {"usual", "amount"} <= await turn.offers(f"{TURN}    do u‸")
    card = {"id", "suit", "größe"}
    assert {"teal", "one"} <= await turn.offers(f"{TURN}face one of Order:\n  colour ‸")
    assert {"sorted", "sorted by", "end game", "show move from", "ending", "divide_up"} <= offers
    for line, expected in {
        "tell card.‸": card,
        'done\nface one "A" of Order:\n  "{*{one.‸': card,
        'done\npanel "A":\n  row "B" of one from deck:\n    show one.‸': card,
        "tell [1 for each in deck sorted by each.‸": card,
        'done\nevent lost(one "Which?": Order):\n  tell one.‸': card,
        'tell "🎲 {card.gr‸': card,
        "tell 1..deck.top.‸": card,
        "tell count(orders[raid].‸": card,
        "tell [each.‸ for each in deck]": card,
        "let next = deck.top\n      if next.‸": card,
        "if deck.‸": {"top", "bottom"},
        "if fleet.‸": {"step", "ships"},
        "if card.suit == Suit.‸": {"hearts", "spades"},
        "if nobody.‸": set(),
        'tell "A card.‸': set(),
        "done # card‸": set(),
    }.items():
        assert await turn.offers(f"{loop}      {line}\n") == expected, line
    assert await turn.offers("choice best(n: number) of order from deck:\n  prefer order.‸") == card
    assert await turn.offers("define big(n: number, order: Order) = order.‸") == card


async def test_hover(tab):
    main, turn = tab("main.automa"), tab("parts/turn.automa")
    assert await main.hover("{mü‸nzen}") == "var münzen: number\n\nCoins 🪙 <b>*\n\nWhat it has [saved](x)."
    assert await main.hover("do e‸arn") == "action earn(amount: number)\n\nEarn"
    assert await turn.hover("‸card.suit") == "card: Order"
    assert await turn.hover("card.‸suit") == "suit: Suit"
    assert await turn.hover("‸for") is None
    turn.type(TURN.replace("+ bonus", "+ bonus +"))
    assert await turn.hover("+ ‸bonus") == "bonus: number"


async def test_rename_follows_unsaved_texts_into_data(client, folder, tab):
    turn = tab("parts/turn.automa")
    turn.type(text := f"# 🎲\n{TURN}")

    async def changes(name):
        params = lsp.RenameParams(turn.id, turn.at("card.‸größe"), name)
        return (await client.text_document_rename_async(params)).changes

    found = await changes("size")
    assert turn.after(found.pop(turn.uri)) == text.replace("größe", "size")
    assert {uri: [each.range.start for each in edits] for uri, edits in found.items()} == {
        (folder / "main.automa").as_uri(): [place(MAIN, "‸größe")],
        (folder / "orders.csv").as_uri(): [lsp.Position(0, 8)],
    }
    with pytest.raises(Exception, match="`if` is a word of the language"):
        await changes("if")


async def test_definitions_and_references(folder, tab):
    main, turn, csv = tab("main.automa"), tab("parts/turn.automa"), (folder / "orders.csv").as_uri()
    for document, use, target, declaration in [
        (turn, "‸münzen", main, "var ‸münzen"),
        (turn, "‸hearts", main, "‸hearts"),
        (turn, "card.‸größe", main, "‸größe"),
        (turn, "+ ‸bonus", turn, "let ‸bonus"),
        (turn, "‸usual", turn, "action ‸earn"),
        (main, "(‸amount:", turn, "(‸amount:"),
        (main, "fleet.‸ships", main, "| ‸ships"),
    ]:
        assert await document.definition(use) == (target.uri, target.at(declaration)), use
    assert await main.definition("orders.‸csv") == (csv, lsp.Position(0, 0))
    uses = [("main.automa", 19), ("turn.automa", 5)]
    assert await main.references("var ‸münzen") == [("main.automa", 10), *uses]
    assert await main.references("var ‸münzen", declaration=False) == uses
    assert await turn.references("‸hearts") == [("main.automa", 4), ("orders.csv", 2), ("turn.automa", 4)]
    assert await turn.references("card.‸suit") == [("main.automa", 6), ("orders.csv", 1), ("turn.automa", 4)]


async def test_outline(client, tab):
    turn = tab("parts/turn.automa", f'{TURN}test "It 🎲":\n  do game\naction half(\n')
    entries = await client.text_document_document_symbol_async(lsp.DocumentSymbolParams(turn.id))
    assert [(entry.name, [child.name for child in entry.children]) for entry in entries] == [
        ("earn", []),
        ("generous", ["replace earn"]),
        ('test "It 🎲"', []),
        ("action half(", []),
    ]
    assert (entries[0].detail, entries[0].range.end.line) == ("Earn", 4)


async def test_formatting_keeps_line_ends_and_leaves_broken_text(tab):
    document = tab("untitled:4", '\ufeffvar  n "🪙"=1\r\nvar m "🪙"=2')
    assert await document.formatted() == '\ufeffvar n "🪙" = 1\r\nvar m "🪙" = 2\r\n'
    document.type("var  n = (")
    assert await document.formatted() == "var  n = ("


@pytest.mark.parametrize(
    ("right", "wrong"), [(".ships", ".shi‸pz"), ("orders.csv", "ord‸res.csv"), ("amount:", "am‸uont:")]
)
async def test_a_quick_fix_changes_only_the_misspelt_word(tab, right, wrong):
    main = tab("main.automa", MAIN.replace(right, wrong.replace("‸", "")))
    assert await main.fixed(wrong) == MAIN


async def test_a_quick_fix_spells_a_slip_as_it_was_meant(tab):
    text = 'automa "Dice"\nlanguage 1\ngame:\n  if chance(1/4): tell "Rain."\n'
    assert await tab("untitled:7", text).fixed("1/‸4") == text.replace("1/4", "25")


async def test_only_the_kinds_of_action_asked_for(tab):
    main = tab("main.automa", MAIN.replace(".ships", ".shipz"))
    kinds = (["source.fixAll"], ["quickfix.more"], ["refactor", "quickfix"], [""])
    assert [len(await main.actions(".shi‸pz", only)) for only in kinds] == [0, 0, 1, 1]


async def test_no_request_fails_on_nonsense(client, folder, tab):
    nonsense = tab("untitled:5", 'for in (.\n\t] let . "{a.\n\0action a(,):\n  let\n  replace\n  ).x\n|.')
    await nonsense.faults()
    places = [end_of(nonsense.text[: sign.end()]) for sign in re.finditer(r"\S", nonsense.text)]
    unopened = lsp.TextDocumentIdentifier((folder / "absent.automa").as_uri())
    for id, at in [*((nonsense.id, at) for at in [*places, lsp.Position(99, 99)]), (unopened, places[0])]:
        assert await client.text_document_completion_async(lsp.CompletionParams(id, at)) is not None
        assert await client.text_document_definition_async(lsp.DefinitionParams(id, at)) is None
    assert not client.messages


async def test_the_editor_is_asked_to_watch_pictures_and_translations():
    client, asked = await SERVER.start(), asyncio.Queue()
    client.feature(lsp.CLIENT_REGISTER_CAPABILITY)(lambda params: asked.put_nowait(params.registrations[0]))
    watching = lsp.DidChangeWatchedFilesClientCapabilities(dynamic_registration=True)
    able = lsp.WorkspaceClientCapabilities(did_change_watched_files=watching)
    await client.initialize_session(lsp.InitializeParams(lsp.ClientCapabilities(workspace=able)))
    [watcher] = (await asyncio.wait_for(asked.get(), 60)).register_options["watchers"]
    await client.shutdown_session()
    await client.stop()
    endings = re.fullmatch(r"\*\*/\*\.\{(.*)\}", watcher["globPattern"])[1].split(",")
    assert {"automa", "csv", "po", "svg", "png", "jpg", "JPG", "jpeg", "webp"} <= set(endings)


async def test_positions_in_utf_8_where_the_editor_asks():
    client = await SERVER.start()
    able = lsp.ClientCapabilities(general=lsp.GeneralClientCapabilities(position_encodings=["utf-8"]))
    await client.initialize_session(lsp.InitializeParams(able))
    found = await Document(client, "untitled:6", f'{HEADER}game: tell "🎲ü{{x}}"\n').faults()
    await client.shutdown_session()
    await client.stop()
    assert found == [("unknown-name", lsp.Position(2, len('game: tell "🎲ü{'.encode())))]
