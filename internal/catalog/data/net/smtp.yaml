functions:
  SendMail(...):
    does: ["Stall{}"]
