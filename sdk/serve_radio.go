package sdk

import (
	"context"
	"errors"
	"sync"

	"google.golang.org/grpc"

	pb "rf-exp.example/rf-exp.git/sdk/pluginpb"
)

// radio lets one call at a time use the hardware, and sees that it is freed.
type radio struct {
	mutex  sync.Mutex
	stream Stream
	// ending is cancelled when the process is about to end.
	ending context.Context
}

// use runs work with the radio to itself.
func (r *radio) use(ctx context.Context, work func(context.Context) error) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(r.ending, cancel)()
	if err := r.ending.Err(); err != nil {
		return err
	}
	return work(ctx)
}

// free waits for the call under way, and closes any stream.
func (r *radio) free() (err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.stream != nil {
		err, r.stream = r.stream.Close(), nil
	}
	return err
}

func (s *server) Record(req *pb.RecordRequest, replies grpc.ServerStreamingServer[pb.RecordProgress]) error {
	recorder, ok := s.plugin.Source.(Recorder)
	if !ok {
		return errors.New("its recordings are pending, but it cannot record")
	}
	return withConfigError(s.radio.use(replies.Context(), func(ctx context.Context) error {
		return recorder.Record(ctx, RecordRequest{
			Config: req.Open.Config, Seed: req.Open.Seed, Dir: req.Open.Dir,
			Granted: req.Granted,
			Progress: func(done, total int64, note string) {
				_ = replies.Send(&pb.RecordProgress{Done: done, Total: total, Note: note}) // If it fails, ctx is cancelled.
			},
		})
	}))
}

func (s *server) Listen(ctx context.Context, req *pb.ListenRequest) (reply *pb.Tuning, err error) {
	listener, ok := s.plugin.Source.(Listener)
	if !ok {
		return nil, ConfigErrorf("use", "this source has no live stream; choose one with a radio")
	}
	err = s.radio.use(ctx, func(ctx context.Context) error {
		stream, err := listener.Listen(ctx, ListenRequest{Config: req.Config})
		if err != nil {
			return err
		}
		t := stream.Tuning()
		s.radio.stream = stream
		reply = &pb.Tuning{SampleRateHz: t.SampleRateHz, CenterHz: t.CenterHz, Streams: int64(t.Streams), StartUnixNs: t.Start.UnixNano(), Simulated: t.Simulated}
		return nil
	})
	return reply, err
}

func (s *server) Receive(ctx context.Context, req *pb.ReceiveRequest) (*pb.Block, error) {
	var block Block
	err := s.radio.use(ctx, func(ctx context.Context) (err error) {
		block, err = s.radio.stream.Receive(ctx, view[float32](&s.memory, req.Out))
		return err
	})
	return &pb.Block{Index: block.Index, Samples: int64(block.Samples)}, err
}

func (s *server) Finish(context.Context, *pb.Empty) (*pb.Empty, error) {
	return &pb.Empty{}, s.radio.free()
}
