package tape

import (
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// Answers this long put only a few on a page.
const longAnswer = 2000

func answerFor(x float64) []float64 { return slices.Repeat([]float64{-x}, longAnswer) }

// Each snapshot must play what a plain list held at that time, whatever is done to the tape later.
func TestSnapshotsOutliveBranches(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		head := Head{Tape: New(longAnswer, 1<<30)}
		var points []float64
		var snapshots []Tape
		var lists [][]float64
		next := 0.0
		for range 6 {
			kept := rapid.IntRange(0, len(points)).Draw(t, "kept")
			points = slices.Clone(points[:kept])
			head.MoveTo(kept)
			for range rapid.IntRange(1, 12).Draw(t, "added") {
				next++
				points = append(points, next)
				if played, _ := head.Play([]float64{next}, answerFor(0)); played {
					t.Fatal("played an answer for a new point")
				}
				if err := head.Record([]float64{next}, answerFor(next)); err != nil {
					t.Fatal(err)
				}
			}
			snapshots = append(snapshots, head.Tape)
			lists = append(lists, points)
		}
		for i, list := range lists {
			player := Head{Tape: snapshots[i]}
			if player.Tape.Len() != len(list) {
				t.Fatalf("%d answers, want %d", player.Tape.Len(), len(list))
			}
			answer := answerFor(0)
			for _, x := range list {
				played, err := player.Play([]float64{x}, answer)
				if !played || err != nil || !slices.Equal(answer, answerFor(x)) {
					t.Fatalf("for %g: played %t, %v, %g", x, played, err, answer[0])
				}
			}
		}
	})
}

func TestATapeKeepsToItsRoom(t *testing.T) {
	head := Head{Tape: New(1, 2*pageBytes)}
	var err error
	for n := 0; err == nil && n < pageBytes; n++ {
		err = head.Record([]float64{1}, []float64{2})
	}
	info, _ := head.Tape.file.Stat()
	if !errors.Is(err, ErrFull) || info.Size() != 2*pageBytes || len(head.Tape.latest) > pageBytes {
		t.Errorf("%v: %d bytes on disk, %d in memory", err, info.Size(), len(head.Tape.latest))
	}
}
