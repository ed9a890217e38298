package nobackoff

import (
	"context"
	"log"

	"github.com/nats-io/nats.go"
)

func ConsumerOK(ctx context.Context, sub *nats.Subscription) {
	for ctx.Err() == nil {
		m, err := sub.NextMsgWithContext(ctx)
		if err != nil {
			continue
		}
		log.Print(m.Subject)
	}
}
