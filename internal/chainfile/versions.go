package chainfile

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/spool"
)

// This file gives a reader the format.Versions of a file that is written whole.

// versionsOfStream copies a pipe or a gzip file, which can be read only in order, and yields that.
func (s *source) versionsOfStream(content io.Reader) format.Versions {
	return func(yield func(*io.SectionReader, error) bool) {
		var copied spool.Buffer
		defer copied.Close()
		err := s.copyStream(&copied, content)
		yield(io.NewSectionReader(&copied, 0, copied.Size()), err)
	}
}

func (s *source) copyStream(copied *spool.Buffer, content io.Reader) error {
	const chunkBytes = 1 << 20
	for {
		_, err := io.CopyN(copied, content, chunkBytes)
		if errors.Is(err, io.ErrUnexpectedEOF) {
			return errors.New("it is cut short")
		}
		if err != nil {
			return ignoreEOF(err)
		}
		packed := s.pending.progress.bytesRead
		if err := format.CheckUnpackedSize(float64(copied.Size()), float64(packed)); err != nil {
			return err
		}
	}
}

// versionsOfFile yields a regular file. If that is followed, it does so again after each change.
func (s *source) versionsOfFile(yield func(*io.SectionReader, error) bool) {
	info, err := s.follower.file.Stat()
	for err == nil {
		if !s.yieldVersion(info, yield) || !s.options.Follow {
			return
		}
		info, err = s.follower.waitForChange(info)
	}
	yield(nil, err)
}

// yieldVersion yields the file as info describes it, and reports whether to go on to the next.
func (s *source) yieldVersion(info fs.FileInfo, yield func(*io.SectionReader, error) bool) bool {
	s.pending.modified = info.ModTime()
	var content io.ReaderAt = unchangedFile{
		ctx:       s.ctx,
		file:      s.follower.file,
		info:      info,
		bytesRead: &s.pending.progress.bytesRead,
	}
	// A small file is copied at once, so that the next rewriting cannot interrupt its reader.
	if s.options.Follow && info.Size() <= spool.MaxMemory {
		var copied spool.Buffer
		defer copied.Close()
		_, err := io.Copy(&copied, io.NewSectionReader(content, 0, info.Size()))
		if errors.Is(err, format.ErrChanged) {
			return true
		}
		if err != nil {
			return yield(nil, err)
		}
		content = &copied
	}
	return yield(io.NewSectionReader(content, 0, info.Size()), nil)
}

// unchangedFile reads a file only while it is as it was, so that two versions are never mixed.
type unchangedFile struct {
	ctx       context.Context
	file      *os.File
	info      fs.FileInfo
	bytesRead *int64 // is added to
}

func (f unchangedFile) ReadAt(buffer []byte, offset int64) (int, error) {
	if err := f.ctx.Err(); err != nil {
		return 0, err
	}
	n, readErr := f.file.ReadAt(buffer, offset)
	info, err := f.file.Stat()
	if err != nil {
		return 0, err
	}
	if !isSameVersion(info, f.info) {
		return 0, format.ErrChanged
	}
	*f.bytesRead += int64(n)
	return n, readErr
}

func isSameVersion(a, b fs.FileInfo) bool {
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}
