functions:
  Fatal, Fatalf, Fatalln, Panic, Panicf, Panicln(...): {exits: true}
  Logger.Fatal, Logger.Fatalf, Logger.Fatalln, Logger.Panic, Logger.Panicf, Logger.Panicln(...): {exits: true}
