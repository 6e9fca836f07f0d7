package ptytest

import (
	"bytes"
	"errors"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/ansi/sixel"
)

func (s *screen) receiveSixel(params ansi.Params, data []byte) bool {
	seeThrough := parameter(params, 1) == 1
	s.keepFirstError("Sixel", s.showSixel(data, seeThrough))
	return true
}

func (s *screen) showSixel(data []byte, seeThrough bool) error {
	if !s.kind.Sixel {
		return errUnsupported
	}
	if len(data) >= maxSequence {
		return errTooLong
	}
	picture, err := new(sixel.Decoder).Decode(bytes.NewReader(separateRepeats(data)))
	if err != nil {
		return err
	}
	if s.cellsCovered(picture).Max.Y >= s.Height() {
		return errors.New("it reaches the last row, which would scroll a real terminal")
	}
	s.decoded.Sixel++
	s.paint(picture, seeThrough)
	return nil
}

// separateRepeats puts a newline, which Sixel ignores, after each repeat such as "!12~". Without
// it, the decoder in x/ansi v0.12.0 drops the pixels that come straight after a repeat.
func separateRepeats(data []byte) []byte {
	separated := make([]byte, 0, len(data))
	inRepeat := false
	for _, b := range data {
		separated = append(separated, b)
		isPixels := b >= '?'
		if b == sixel.RepeatIntroducer {
			inRepeat = true
		} else if inRepeat && isPixels {
			separated = append(separated, '\n')
			inRepeat = false
		}
	}
	return separated
}
