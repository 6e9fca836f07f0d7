package ptytest

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/ansi/kitty"
)

// kittyKey names a stored image. The main and alternate screens each have their own.
type kittyKey struct {
	altScreen bool
	id        int
}

type kittyUpload struct {
	options kitty.Options // from the first chunk
	base64  bytes.Buffer
}

func (s *screen) kittyKey(id int) kittyKey {
	return kittyKey{altScreen: s.IsAltScreen(), id: id}
}

// receiveKitty takes "Gname=value,name=value;payload".
func (s *screen) receiveKitty(data []byte) bool {
	command, isGraphics := bytes.CutPrefix(data, []byte("G"))
	if isGraphics {
		s.keepFirstError("Kitty", s.obeyKitty(command))
	}
	return isGraphics
}

func (s *screen) obeyKitty(command []byte) error {
	header, payload, _ := bytes.Cut(command, []byte(";"))
	var options kitty.Options
	err := options.UnmarshalText(header)
	if err != nil {
		return err
	}
	switch {
	case options.Action == kitty.Query:
		if s.kind.KittyImages {
			s.SendText(ansi.KittyGraphics([]byte("OK"), fmt.Sprintf("i=%d", options.ID)))
		}
		return nil
	case !s.kind.KittyImages:
		return errUnsupported
	case options.Action == kitty.Delete:
		return s.deleteKitty(options)
	}

	if s.upload == nil {
		s.upload = &kittyUpload{options: options}
	}
	s.upload.base64.Write(payload)
	// options.Chunk cannot tell us: it is true for the last chunk too.
	moreChunks := slices.Contains(strings.Split(string(header), ","), "m=1")
	if moreChunks {
		return nil
	}
	upload := s.upload
	s.upload = nil
	return s.storeKitty(upload)
}

func (s *screen) storeKitty(upload *kittyUpload) error {
	options := upload.options
	if options.Action != kitty.TransmitAndPut || !options.VirtualPlacement {
		return errors.New("only an upload with a virtual placement is emulated")
	}
	decoder := kitty.Decoder{
		Decompress: options.Compression == kitty.Zlib,
		Format:     options.Format,
		Width:      options.ImageWidth,
		Height:     options.ImageHeight,
	}
	picture, err := decoder.Decode(base64.NewDecoder(base64.StdEncoding, &upload.base64))
	if err != nil {
		return err
	}
	picture, err = stretch(picture, options.Columns, options.Rows)
	if err != nil {
		return err
	}
	s.decoded.Kitty++
	s.kittyImages[s.kittyKey(options.ID)] = picture
	return nil
}

func (s *screen) deleteKitty(options kitty.Options) error {
	if options.Delete != kitty.DeleteID || !options.DeleteResources {
		return errors.New("only deleting an image and its data by id is emulated")
	}
	delete(s.kittyImages, s.kittyKey(options.ID))
	return nil
}
