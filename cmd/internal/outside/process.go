package outside

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

// timeToExit is how long a program may go on after its input or its output has ended.
const timeToExit = time.Second

// process is one run of the program, as an exchange of lines.
type process struct {
	command *exec.Cmd
	input   io.WriteCloser
	// lines is closed when the output ends, and readErr is set before that.
	lines   chan []byte
	readErr error
	// exited is closed when the program has ended, and all that it started has been killed.
	exited chan struct{}
	kill   context.CancelFunc
	// outputs are the reading ends of standard output and error. They are not the command's own
	// pipes, which it would close on exit with the last lines unread.
	outputs [2]*os.File
	readers sync.WaitGroup
}

func startProcess(words []string, log io.Writer) (*process, error) {
	ctx, kill := context.WithCancel(context.Background())
	p := &process{command: exec.CommandContext(ctx, words[0], words[1:]...), kill: kill,
		lines: make(chan []byte, 1), exited: make(chan struct{})}
	if err := p.start(); err != nil {
		kill()
		p.closeOutputs()
		return nil, fmt.Errorf("starting the engine: %w", err)
	}
	p.readers.Go(func() { p.read(ctx) })
	p.readers.Go(func() { copyLog(log, p.outputs[1]) })
	go func() {
		_ = p.command.Wait() // ProcessState says how it ended.
		killGroup(p.command.Process)
		close(p.exited)
	}()
	return p, nil
}

func (p *process) start() (err error) {
	for i, stream := range []*io.Writer{&p.command.Stdout, &p.command.Stderr} {
		var theirs *os.File
		if p.outputs[i], theirs, err = os.Pipe(); err != nil {
			return err
		}
		defer func() { _ = theirs.Close() }()
		*stream = theirs
	}
	if p.input, err = p.command.StdinPipe(); err != nil {
		return err
	}
	p.command.SysProcAttr = ownGroup()
	return p.command.Start()
}

func (p *process) read(ctx context.Context) {
	defer close(p.lines)
	output := bufio.NewScanner(p.outputs[0])
	output.Buffer(nil, maxAnswer)
	for output.Scan() {
		select {
		case p.lines <- bytes.Clone(output.Bytes()):
		case <-ctx.Done():
			return
		}
	}
	p.readErr = output.Err()
}

// exchange writes one line and reads one.
func (p *process) exchange(ctx context.Context, request []byte) ([]byte, error) {
	select {
	case line, open := <-p.lines:
		if open {
			return nil, fmt.Errorf("the engine wrote a line that answers no request (its log belongs on standard error): %s", excerpt(string(line)))
		}
	default:
	}
	// The write blocks if the program does not read. It fails only if the program cannot answer, which shows below.
	go func() { _, _ = p.input.Write(append(request, '\n')) }()
	select {
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	case line, open := <-p.lines:
		if open {
			return line, nil
		}
	}
	if errors.Is(p.readErr, bufio.ErrTooLong) {
		return nil, fmt.Errorf("the engine's answer is longer than %d MiB", maxAnswer>>20)
	}
	if err := p.ending(timeToExit); err != nil {
		return nil, err
	}
	return nil, errors.New("the engine closed its output")
}

// ending says how the program ended, or is nil if it still runs after the wait.
func (p *process) ending(wait time.Duration) error {
	if !closedWithin(p.exited, wait) {
		return nil
	}
	return fmt.Errorf("the engine has stopped (%s)", p.command.ProcessState)
}

// stop returns when the program has gone and its log is copied. The program has the wait to exit by itself.
func (p *process) stop(wait time.Duration) {
	_ = p.input.Close()
	closedWithin(p.exited, wait)
	p.kill()
	<-p.exited
	// A child that has left the group may hold the outputs open for ever.
	giveUp := time.AfterFunc(timeToExit, p.closeOutputs)
	p.readers.Wait()
	giveUp.Stop()
	p.closeOutputs()
}

func (p *process) closeOutputs() {
	for _, file := range p.outputs {
		_ = file.Close()
	}
}

func closedWithin(signal <-chan struct{}, wait time.Duration) bool {
	select {
	case <-signal:
	case <-time.After(wait):
	}
	select {
	case <-signal:
		return true
	default:
		return false
	}
}
