functions:
  New(text): {errors: new}
  Is(err, target): {errors: is}
  As(err, target): {errors: as}
  AsType(err): {errors: as, only: AsType}
  Join(errs): {errors: join}
  Unwrap(err): {errors: same}
