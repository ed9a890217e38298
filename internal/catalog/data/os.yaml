functions:
  Exit(code): {exits: true}
