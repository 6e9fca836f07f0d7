package main

import (
	"errors"
	"math"
	"os/exec"
	"time"

	"mixwell/internal/ptytest"
)

const frameTime = 80 * time.Millisecond

// capture plays steps to the program, and returns a snapshot for each frame. It draws nothing, so
// as to leave the processor to the program.
func capture(kind ptytest.Kind, program string, steps []step) ([]ptytest.Snapshot, error) {
	terminal, err := kind.Start(exec.Command(program, arguments...), columns, rows)
	if err != nil {
		return nil, err
	}
	defer terminal.Cmd.Process.Kill() //nolint:errcheck // the recording is over either way

	clock := time.NewTicker(frameTime)
	defer clock.Stop()
	var snapshots []ptytest.Snapshot
	for _, step := range steps {
		for _, input := range step.inputByFrame() {
			_, err := terminal.File.WriteString(input)
			if err != nil {
				return nil, err
			}
			<-clock.C
			snapshots = append(snapshots, terminal.Snapshot())
		}
	}
	return snapshots, errors.Join(terminal.Err(), terminal.ImageStats().Err)
}

// inputByFrame returns what to send before each of the step's frames.
func (s step) inputByFrame() []string {
	frames := max(1, int(math.Round(s.seconds/frameTime.Seconds())))
	input := make([]string, frames)
	input[0] = s.keys
	for i, event := range s.mouse {
		input[i*frames/len(s.mouse)] += event
	}
	return input
}
