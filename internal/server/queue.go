package server

import (
	"golang.org/x/sync/semaphore"
	"google.golang.org/grpc"
	"google.golang.org/grpc/status"

	"github.com/deletion-order/function-deletion-order/internal/limits"
)

// waitingBytes is as much as a client can send of a call that waits its turn.
const waitingBytes = 512 << 10

// A queue registers services whose calls take turns. gRPC reads a unary request before
// any handler runs, so each method is served as a stream, which is the same on the wire.
type queue struct {
	server *grpc.Server
	turns  *semaphore.Weighted
}

func newQueue(server *grpc.Server) queue { return queue{server, semaphore.NewWeighted(limits.Calls)} }

func (q queue) RegisterService(unary *grpc.ServiceDesc, service any) {
	queued := *unary
	queued.Methods = nil
	for _, method := range unary.Methods {
		queued.Streams = append(queued.Streams, grpc.StreamDesc{StreamName: method.MethodName, Handler: q.inTurn(method.Handler)})
	}
	q.server.RegisterService(&queued, service)
}

func (q queue) inTurn(handle grpc.MethodHandler) grpc.StreamHandler {
	return func(service any, stream grpc.ServerStream) error {
		if err := q.turns.Acquire(stream.Context(), 1); err != nil {
			return status.FromContextError(err).Err()
		}
		defer q.turns.Release(1)

		rsp, err := handle(service, stream.Context(), stream.RecvMsg, nil)
		if err != nil {
			return err
		}
		return stream.SendMsg(rsp)
	}
}
