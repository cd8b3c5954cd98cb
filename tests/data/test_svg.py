"""What drawing programs leave in an SVG is no script and no link."""

import pytest

from tests.data.support import errors, write

SVG = """<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
  xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" xmlns:h="http://www.w3.org/1999/xhtml">{}</svg>"""


def messages(folder, part):
    rules = 'picture tile "tile" from "t.svg"\ngame:\n  tell "{tile}"\n'
    return [found["message"] for found in errors(write(folder, rules, {"t.svg": SVG.format(part)}))]


@pytest.mark.parametrize(
    "part",
    [
        '<inkscape:path-effect only_selected="false" once="1" href="old.svg"/>',
        '<g inkscape:onion="1" inkscape:label="url(old)" inkscape:href="old.png"/>',
        '<g data-name="url(old)" aria-label="@import"/>',
        '<image href=" data:image/png;base64,AA=="/><use xlink:href=""/>',
    ],
)
def test_a_programs_own_settings_are_accepted(tmp_path, part):
    assert messages(tmp_path, part) == []


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        ('<set onbegin="1"/>', "holds a script"),
        ('<g onClick="1"/>', "holds a script"),
        ('<foreignObject><h:img onerror="1"/></foreignObject>', "holds a script"),
        ('<inkscape:page><g onload="1"/></inkscape:page>', "holds a script"),
        ("<h:script>1</h:script>", "holds a script"),
        ('<a xlink:href="javascript:1"/>', "refers to another file"),
        ('<image xlink:href="other.png" href="#a"/>', "refers to another file"),
    ],
)
def test_scripts_and_links_are_refused(tmp_path, part, cause):
    [message] = messages(tmp_path, part)
    assert cause in message
