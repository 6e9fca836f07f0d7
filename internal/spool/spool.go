// Package spool keeps a copy of a stream, so that it can be read in any order in bounded memory.
package spool

import (
	"bytes"
	"fmt"
	"os"
)

// MaxMemory is the most bytes that a Buffer keeps in memory.
const MaxMemory = 32 << 20

// Buffer keeps what is written to it in memory or, once that is too much, in a temporary file.
// The zero Buffer is empty. It must be closed.
type Buffer struct {
	memory bytes.Buffer
	file   *os.File // nil while the bytes are in memory
	size   int64
}

// Size returns the number of bytes that have been written.
func (b *Buffer) Size() int64 { return b.size }

// Write implements io.Writer.
func (b *Buffer) Write(data []byte) (int, error) {
	b.size += int64(len(data))
	if b.size <= MaxMemory {
		return b.memory.Write(data)
	}
	if b.file == nil {
		if err := b.moveToFile(); err != nil {
			return 0, fmt.Errorf("a temporary copy is needed (TMPDIR says where): %w", err)
		}
	}
	return b.file.Write(data)
}

func (b *Buffer) moveToFile() error {
	file, err := os.CreateTemp("", "mixwell-spool-*")
	if err != nil {
		return err
	}
	// Removing it at once leaves nothing behind if the program is killed. Windows does not allow
	// that, so Close tries again.
	_ = os.Remove(file.Name())
	b.file = file
	_, err = b.memory.WriteTo(file)
	b.memory = bytes.Buffer{}
	return err
}

// ReadAt implements io.ReaderAt.
func (b *Buffer) ReadAt(data []byte, offset int64) (int, error) {
	if b.file != nil {
		return b.file.ReadAt(data, offset)
	}
	return bytes.NewReader(b.memory.Bytes()).ReadAt(data, offset)
}

// Close removes any temporary file.
func (b *Buffer) Close() {
	if b.file != nil {
		_ = b.file.Close() // its content is no longer wanted
		_ = os.Remove(b.file.Name())
	}
}
