"""From text to a checked ruleset: `bundle` holds files, `syntax` parses them, `check` checks them."""
