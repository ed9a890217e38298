package acquirecycle

import "fixtures/permitrelease/gate"

type node struct{ cpu, disk, net gate.Slots }

func (n *node) compactBad(work func()) {
	n.cpu.Take()
	defer n.cpu.Give()
	n.disk.Take() // want `n.disk is acquired while n.cpu is held, and elsewhere in the opposite order`
	defer n.disk.Give()
	work()
}

func (n *node) scanBad(work func()) {
	n.disk.Take()
	defer n.disk.Give()
	n.compute(work) // want `n.cpu is acquired while n.disk is held`
}

func (n *node) compute(work func()) {
	n.cpu.Take()
	defer n.cpu.Give()
	work()
}

func (n *node) sameOrderOK(work func()) {
	n.net.Take()
	defer n.net.Give()
	n.compute(work)
}
