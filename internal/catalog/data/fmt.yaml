functions:
  Errorf(format, operands): {errors: format}
