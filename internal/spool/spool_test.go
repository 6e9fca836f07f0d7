package spool

import (
	"bytes"
	"testing"
)

func TestABufferKeepsItsBytesAsItMovesToAFile(t *testing.T) {
	var b Buffer
	defer b.Close()
	nearlyFull := bytes.Repeat([]byte("a"), MaxMemory-1)
	for _, data := range [][]byte{nearlyFull, []byte("bc"), []byte("d")} {
		if _, err := b.Write(data); err != nil {
			t.Fatal(err)
		}
	}
	end := make([]byte, 4)
	_, err := b.ReadAt(end, b.Size()-4)
	if err != nil || string(end) != "abcd" || b.memory.Cap() > 0 {
		t.Errorf("it ends in %q, with %d bytes in memory (error: %v)", end, b.memory.Cap(), err)
	}
}
