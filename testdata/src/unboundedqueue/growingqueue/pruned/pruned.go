package pruned

import (
	"net/http"

	"github.com/hashicorp/memberlist"
)

type node struct {
	gossip *memberlist.TransmitLimitedQueue
	update memberlist.Broadcast
}

func (n *node) tick() { n.gossip.Prune(1000) }

func (n *node) prunedOK(w http.ResponseWriter, r *http.Request) { n.gossip.QueueBroadcast(n.update) }
