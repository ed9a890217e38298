package breakerblind

import "fixtures/decoratororder/breakerblind/vm"

func notifyQuietly(notify func() error) error {
	_ = notify()
	return nil
}

func BuiltinOK(stack *vm.Stack, notify func() error) {
	if stack.Pop() == 0 {
		return
	}
	if err := notifyQuietly(notify); err != nil {
		stack.Push(-1)
	}
}
