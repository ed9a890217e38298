package catalog

import "go/types"

// Closes reports whether a method is the one that makes its type an io.Closer.
func Closes(method *types.Func) bool {
	sig := method.Signature()
	return method.Name() == "Close" && sig.Params().Len() == 0 && sig.Results().Len() == 1 &&
		types.Identical(sig.Results().At(0).Type(), types.Universe.Lookup("error").Type())
}
