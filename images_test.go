//go:build unix

package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"strings"
	"testing"
	"time"

	"mixwell/internal/ptytest"
)

// finishedRun is a run that soon pauses, with the same screen every time.
const finishedRun = "mixwell --seed 1 --draws 2000 --speed max"

var kindsWithImages = map[string]ptytest.Kind{
	"kitty":  ptytest.Kitty,
	"iTerm2": ptytest.ITerm2,
	"foot":   ptytest.Foot,
	"xterm":  ptytest.XTerm,
}

// eachKind runs a test on each kind of terminal that shows images.
func eachKind(t *testing.T, test func(t *testing.T, kind ptytest.Kind)) {
	for name, kind := range kindsWithImages {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, kind)
		})
	}
}

// awaitThat waits until something is so.
func (s session) awaitThat(what string, isSo func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(time.Minute); !isSo(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			text, _ := s.Text()
			s.t.Fatalf("it was never so that %s:\n%s", what, text)
		}
	}
}

func (s session) showsImages() bool { return !s.Snapshot().ImageBounds().Empty() }

func (s session) showsNoImages() bool { return !s.showsImages() }

// picture returns the images on the screen, over its background.
func (s session) picture() *image.RGBA {
	pixels := s.Pixels()
	whole := image.NewRGBA(pixels.Rect)
	background := image.NewUniform(color.RGBA{R: 0x16, G: 0x16, B: 0x1e, A: 0xff})
	draw.Draw(whole, whole.Rect, background, image.Point{}, draw.Src)
	draw.Draw(whole, whole.Rect, pixels, image.Point{}, draw.Over)
	return whole
}

// settledPicture waits until a run has paused and nothing more is sent.
func (s session) settledPicture() *image.RGBA {
	s.t.Helper()
	s.await(`(?s)paused.*Converged`)
	s.awaitThat("there are images", s.showsImages)
	s.awaitThat("nothing is sent", func() bool {
		_, before := s.Text()
		time.Sleep(time.Second / 2)
		_, after := s.Text()
		return after == before
	})
	return s.picture()
}

func (s session) awaitPicture(when string, want *image.RGBA) {
	s.t.Helper()
	s.awaitThat("the picture is as before "+when, func() bool {
		return bytes.Equal(s.picture().Pix, want.Pix)
	})
}

func (s session) awaitOtherPicture(before *image.RGBA) {
	s.t.Helper()
	s.awaitThat("the picture changes", func() bool {
		return !bytes.Equal(s.picture().Pix, before.Pix)
	})
}

// differentPixels allows for Sixel's colours, which are in hundredths and so a little off.
func differentPixels(a, b *image.RGBA) int {
	different := map[int]bool{}
	for i := range a.Pix {
		if max(a.Pix[i], b.Pix[i])-min(a.Pix[i], b.Pix[i]) > 4 {
			different[i/4] = true
		}
	}
	return len(different)
}

func TestEveryProtocolShowsTheSamePictureAndLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	inKitty := startOn(t, ptytest.Kitty, "exec "+finishedRun).settledPicture()
	if colours := colourCount(inKitty); colours < 20 {
		t.Fatalf("the picture has only %d colours", colours)
	}
	eachKind(t, func(t *testing.T, kind ptytest.Kind) {
		s := startOn(t, kind, "set -m; "+finishedRun+"; echo stopped; read line; fg")
		want := s.settledPicture()
		// Sixel may lose the very bottom of a mark on the x axis.
		if different := differentPixels(want, inKitty); different > 50 {
			t.Errorf("%d pixels are not as they are in kitty", different)
		}
		s.await(`0\.1 `) // labels are text

		s.press("?")
		s.awaitThat("help covers the images", s.showsNoImages)
		s.press("?")
		s.awaitPicture("help", want)

		s.press("3")
		s.awaitOtherPicture(want)
		s.press("1")
		s.awaitPicture("another view", want)

		s.press("e")
		s.awaitOtherPicture(want)
		s.press(keyEsc)
		s.awaitPicture("the editor", want)

		s.resize(90, 29)
		s.await(`(?m)^╭ Trace .{81}╮$`)
		s.resize(startWidth, startHeight)
		s.awaitPicture("resizing", want)

		s.press("g")
		s.awaitThat("plots are in cells", s.showsNoImages)
		s.press("G")
		s.awaitPicture("cells", want)

		s.press(keyCtrlZ)
		s.await("stopped")
		s.expectNothingLeft()
		s.press("\n")
		s.awaitPicture("resuming", want)

		s.press("q")
		s.awaitExit(0)
		s.expectNothingLeft()
	})
}

func colourCount(picture *image.RGBA) int {
	colours := map[[4]uint8]bool{}
	for i := 0; i < len(picture.Pix); i += 4 {
		colours[[4]uint8(picture.Pix[i:])] = true
	}
	return len(colours)
}

func (s session) expectNothingLeft() {
	s.t.Helper()
	stats := s.ImageStats()
	if s.showsImages() || stats.KittyStored > 0 || stats.Err != nil || s.MouseIsOn() {
		s.t.Errorf("images %v, mouse %v, %+v", s.showsImages(), s.MouseIsOn(), stats)
	}
}

func TestRunningFramesDoNotFlicker(t *testing.T) {
	const scene = "--target donut --sampler slice --view joint"
	t.Parallel()
	eachKind(t, func(t *testing.T, kind ptytest.Kind) {
		s := startOn(t, kind, "exec mixwell --seed 1 --draws 20000 --speed max "+scene)
		s.await("paused") // by now the axes have settled
		s.press("[[[[[[[" + keySpace)
		s.awaitThat("there are images", s.showsImages)
		decoded := func() int {
			count := s.ImageStats().Decoded
			return count.Kitty + count.ITerm2 + count.Sixel
		}
		before, decodedBefore := s.Flickers(), decoded()
		s.awaitThat("many frames have come", func() bool { return decoded() > decodedBefore+300 })
		// Of some 7,000 cells. A tile that is rightly blank for just one frame may be counted.
		if flickers := s.Flickers() - before; flickers > 150 {
			t.Errorf("%d cells flickered", flickers)
		}
	})
}

func TestTerminalsThatCannotShowImagesGetCells(t *testing.T) {
	t.Parallel()
	fewColours, noCellSize := ptytest.XTerm, ptytest.XTerm
	fewColours.ColorRegisters = 16
	noCellSize.TellsCellSize = false
	for why, test := range map[string]struct {
		kind ptytest.Kind
		env  []string
	}{
		"shows no images":      {kind: ptytest.Plain},
		"need kitty 0.28":      {kind: ptytest.OldKitty},
		"too few colours":      {kind: fewColours},
		"size of its cells":    {kind: noCellSize},
		"colour is turned off": {kind: ptytest.Foot, env: []string{"NO_COLOR=1"}},
	} {
		s := startOn(t, test.kind, "exec "+finishedRun+" --glyphs pixels", test.env...)
		s.await(`(?s)┤.*Plots are drawn in cells: .*` + why)
		if stats := s.ImageStats(); stats != (ptytest.ImageStats{}) {
			t.Errorf("%s: %+v", why, stats)
		}
	}
}

func TestAConsoleGetsOnlyASCII(t *testing.T) {
	t.Parallel()
	for _, term := range []string{"linux", "vt100"} {
		const command = "exec " + finishedRun + " --chains 3 --target funnel --sampler nuts"
		s := start(t, command, "TERM="+term)
		for _, view := range []string{"1 Density", "2 against", "3 Ranks", "4 worst", "? Keys"} {
			key, title, _ := strings.Cut(view, " ")
			s.await("paused")
			s.press(key)
			screen := s.await(`(?s).*` + title + `.*`)
			if strings.ContainsFunc(screen, func(r rune) bool { return r > '~' }) {
				t.Errorf("TERM=%s:\n%s", term, screen)
			}
		}
	}
}

func TestASlowLinkFallsBackToCells(t *testing.T) {
	t.Parallel()
	slow := ptytest.XTerm
	slow.BytesPerSecond = 60_000
	s := startOn(t, slow, "exec mixwell --speed 1000")
	mostWaiting := 0
	s.awaitThat("it falls back", func() bool {
		mostWaiting = max(mostWaiting, s.Backlog())
		text, _ := s.Text()
		return strings.Contains(text, "too slow for pixels") && s.showsNoImages()
	})
	const wholeFrame = 170_000
	if mostWaiting > 2*wholeFrame {
		t.Errorf("%d bytes were waiting at once, which is over two frames", mostWaiting)
	}
	s.press(keyUp)
	s.await("step size 3 ")
}

func TestADropByTheMouseIsRepeated(t *testing.T) {
	t.Parallel()
	s := startOn(t, ptytest.Plain, "exec mixwell --speed 1000")
	s.await(`draws \d\d\d `)
	s.press(ptytest.MousePress(105, 10) + ptytest.MouseRelease(105, 10))
	s.await(`(?s)draws \d\d\d .*Dropped the chain at x = 1\d`)
	s.press(keySpace)
	s.await("paused")
	s.saveAndRepeat()
}

func TestNoMouseLeavesItToTheTerminal(t *testing.T) {
	t.Parallel()
	for flags, want := range map[string]bool{"": true, "--no-mouse": false} {
		s := startOn(t, ptytest.Plain, "exec mixwell "+flags)
		s.await("Density")
		if s.MouseIsOn() != want {
			t.Errorf("with %q, the mouse is on: %v", flags, !want)
		}
	}
}
