functions:
  DB.QueryContext, DB.QueryRowContext, DB.PrepareContext, DB.PingContext, DB.Conn, DB.BeginTx(db, ctx, ...):
    does: ["SQL{context: ctx, mutates: false}"]
  Conn.QueryContext, Conn.QueryRowContext, Conn.PrepareContext, Conn.PingContext, Conn.BeginTx(conn, ctx, ...):
    does: ["SQL{context: ctx, mutates: false}"]
  Tx.QueryContext, Tx.QueryRowContext, Tx.PrepareContext, Stmt.QueryContext, Stmt.QueryRowContext(x, ctx, ...):
    does: ["SQL{context: ctx, mutates: false}"]
  DB.ExecContext, Conn.ExecContext, Tx.ExecContext, Stmt.ExecContext(x, ctx, ...):
    does: ["SQL{context: ctx, mutates: true}"]
  Tx.Commit(tx):
    does: ["SQL{context: _, mutates: true}"]

  DB.Query, DB.QueryRow, DB.Prepare, DB.Ping, Tx.Query, Tx.QueryRow, Tx.Prepare, Stmt.Query, Stmt.QueryRow(...):
    does: ["SQL{context: NoContext{}, mutates: false}"]
  DB.Exec, Tx.Exec, Stmt.Exec(...):
    does: ["SQL{context: NoContext{}, mutates: true}"]
  DB.Begin(db):
    does: ['SQL{context: NoContext{twin: "$x.BeginTx($ctx, nil)"}}']
