package ptytest

import (
	"bytes"
	"encoding/base64"
	"errors"
	"image/png"
	"strconv"
	"strings"
)

// receiveITerm2 takes "1337;File=name=value;name=value:" and then a PNG file in base 64.
func (s *screen) receiveITerm2(data []byte) bool {
	if !bytes.HasPrefix(data, []byte("1337;File=")) {
		return false
	}
	s.keepFirstError("iTerm2", s.showITerm2(data))
	return true
}

func (s *screen) showITerm2(data []byte) error {
	if !s.kind.ITerm2Images {
		return errUnsupported
	}
	if len(data) >= maxSequence {
		return errTooLong
	}
	header, file, _ := bytes.Cut(data, []byte(":"))
	_, arguments, _ := strings.Cut(string(header), "=")
	numbers := map[string]int{}
	for argument := range strings.SplitSeq(arguments, ";") {
		name, value, _ := strings.Cut(argument, "=")
		numbers[name], _ = strconv.Atoi(value) // 0 if it is not a plain number
	}
	if numbers["inline"] != 1 {
		return errors.New("it is a download, and not inline")
	}
	picture, err := png.Decode(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(file)))
	if err != nil {
		return err
	}
	picture, err = stretch(picture, numbers["width"], numbers["height"])
	if err != nil {
		return err
	}
	s.decoded.ITerm2++
	s.paint(picture, false)
	return nil
}
