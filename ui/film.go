package ui

import (
	"errors"
	"fmt"
	"io"
	"time"

	"mixwell/internal/animation"
	"mixwell/internal/fault"
	"mixwell/internal/usage"
	"mixwell/ui/plot"
	"mixwell/ui/source"
	"mixwell/ui/view"
)

// Film plays the model's run from its start, in place of Finish and Draw, and closes the source.
// It returns the function that writes the GIF. A speed of zero is the one that suits the run.
func (m *Model) Film(figure Figure, speed float64) (func(io.Writer) error, error) {
	m.still = true
	if opening, isOpening := m.source.(*source.Opening); isOpening {
		m.route(opening.Due())
	}
	var film animation.GIF
	err := m.err
	if err == nil {
		err = m.shoot(&film, figure, speed)
	}
	return film.Write, errors.Join(err, m.source.Close())
}

// take is one picture of a film, and how long it is shown.
type take struct {
	picture *plot.Picture
	shown   time.Duration
}

// shoot makes each frame's draws and estimates, while another goroutine paints the frame before.
func (m *Model) shoot(film *animation.GIF, figure Figure, speed float64) error {
	shots, state, err := m.planShots(speed)
	if err != nil {
		return err
	}
	m.views.Record(state)

	takes := make(chan take, 1)
	var painting fault.Group
	painting.Go(func() {
		defer func() {
			for range takes { // after a panic, nothing must be left waiting
			}
		}()
		var camera plot.Camera
		for t := range takes {
			film.Add(camera.Shoot(t.picture), t.shown)
		}
	})
	defer painting.Wait()
	defer close(takes)

	var framingErr error
	var first *plot.Picture
	for i, shot := range shots {
		if err := m.stage(shot, state); err != nil {
			return err
		}
		// A pane may be missing from the first frames, which have too few draws for it.
		framingErr = m.views.Frame(figure.Framing, plot.Rect{})
		if framingErr != nil {
			continue
		}
		picture := m.frameLike(first, figure)
		if first == nil {
			first = picture
			if err := checkFilmSize(picture, len(shots)-i); err != nil {
				return err
			}
		}
		if i < len(shots)-1 {
			picture.Notify = nil // once is enough
		}
		takes <- take{picture: picture, shown: shot.shown}
	}
	return framingErr
}

// stage brings the run, its moves and its estimates to the moment of a shot.
func (m *Model) stage(s shot, state *view.Film) error {
	if s.advance != nil {
		if err := s.advance(); err != nil {
			return err
		}
		state.Now = time.Time{}.Add(s.drawnAt)
		m.showSnapshot()
		m.estimateNow()
	}
	state.Now = time.Time{}.Add(s.at)
	if s.isLast {
		m.views.Settle()
		m.route(view.Experiment{})
		m.estimateNow()
	}
	return m.err
}

// frameLike lays out a frame of the same size as the first, which may be nil.
func (m *Model) frameLike(first *plot.Picture, figure Figure) *plot.Picture {
	if first != nil {
		figure.cells = first.Cells
	}
	return m.picture(figure)
}

// checkFilmSize refuses a film whose frames would not fit in memory. Each pixel takes a byte.
func checkFilmSize(picture *plot.Picture, frames int) error {
	const mostPixels = 1_000_000_000
	size := picture.FrameSize()
	if size.X*size.Y*frames > mostPixels {
		const text = "%d frames of %d×%d are over the limit of a billion pixels: " +
			"make the film smaller, or shorter with --speed or --draws"
		return usage.InFlag("size", fmt.Errorf(text, frames, size.X, size.Y))
	}
	return nil
}
