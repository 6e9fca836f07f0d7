package rows

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const byteOrderMark = "\ufeff"

// DecodeName turns a heading or a label, in UTF-8 or Windows-1252, into a string. It removes the
// space around the name, and any terminal escape sequences in it.
func DecodeName(cell []byte) string {
	// DetermineEncoding ignores the last character, in case it is cut short, so one is added.
	line := string(cell) + "\n"
	encoding, _, _ := charset.DetermineEncoding([]byte(line), "")
	name, _ := encoding.NewDecoder().String(line) // a decoder replaces what it cannot read
	name = strings.TrimPrefix(name, byteOrderMark)
	return strings.TrimSpace(ansi.Strip(name))
}

// DecodeByBOM turns text that starts with a byte-order mark, in UTF-16 or UTF-8, into UTF-8
// without the mark. Any other input passes through unchanged.
func DecodeByBOM(source io.Reader) io.Reader {
	return transform.NewReader(source, unicode.BOMOverride(transform.Nop))
}

// ReadText reads a text file of at most limit bytes, and turns its line ends into LF.
func ReadText(path string, limit int) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close() //nolint:errcheck // it is only read
	text, err := io.ReadAll(io.LimitReader(DecodeByBOM(file), int64(limit)+1))
	if err == nil && len(text) > limit {
		err = fmt.Errorf("%s is longer than the limit of %d bytes", path, limit)
	}
	toLF := strings.NewReplacer("\r\n", "\n", "\r", "\n")
	return toLF.Replace(string(text)), err
}
