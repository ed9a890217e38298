package blockingcall

import (
	"net/http"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"
)

var compacting atomic.Bool

func awaitCompaction() {
	for compacting.Load() {
		time.Sleep(time.Second)
	}
}

func unmount() { awaitCompaction() }

func DistantSleepOK(w http.ResponseWriter, r *http.Request) { unmount() }

func HeartbeatOK(stream grpc.ServerStream) error {
	for {
		time.Sleep(2 * time.Second)
		if err := stream.SendMsg("alive"); err != nil {
			return err
		}
	}
}
