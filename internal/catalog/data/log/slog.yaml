functions:
  "*, Logger.*, Handler.*, JSONHandler.*, TextHandler.*(...)": {}
