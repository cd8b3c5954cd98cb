options: {tide: 3}
state:
  coins: 7
  cargo: {salt_cod: 2}
  queue: [monk, monk (copy 2), 7]
