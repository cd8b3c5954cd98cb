"""Words for people: languages, markup and small phrases."""
