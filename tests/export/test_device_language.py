"""The app has no Babel, and must still match a device's language by its script."""

from playwright.sync_api import expect

from tests.translations.support import fill, started


def test_a_phone_in_taiwan_gets_traditional_chinese(chromium, export, tmp_path):
    (folder := tmp_path / "game").mkdir()
    for code, title in ("zh-Hans", "测试"), ("zh-Hant", "測試"):
        fill(started(folder, 'game:\n  wait "Go."\n', code), {"Test": title})
    with chromium.new_context(locale="zh-TW") as context:
        page = context.new_page()
        page.goto(export(folder) + "#/new/game")
        page.get_by_label("Seed").wait_for(state="attached", timeout=60_000)
        expect(page.locator("html[lang=zh-Hant] h1")).to_contain_text("測試")
