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

// Name turns a heading or a label into text. It may be in UTF-8 or in Windows-1252.
func Name(cell []byte) string {
	// The library ignores the last character, in case it is cut short, so a line end follows.
	line := string(cell) + "\n"
	encoding, _, _ := charset.DetermineEncoding([]byte(line), "")
	text, _ := encoding.NewDecoder().String(line) // a decoder replaces what it cannot read
	return strings.TrimSpace(ansi.Strip(strings.TrimPrefix(text, "\ufeff")))
}

// withoutBOM reads UTF-16 or UTF-8 that starts with a byte-order mark, and passes all else on.
func withoutBOM(source io.Reader) io.Reader {
	return transform.NewReader(source, unicode.BOMOverride(transform.Nop))
}

// ReadText reads a text file of at most limit bytes, with its line ends as LF.
func ReadText(path string, limit int) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close() //nolint:errcheck // it is only read
	text, err := io.ReadAll(io.LimitReader(withoutBOM(file), int64(limit)+1))
	if err == nil && len(text) > limit {
		err = fmt.Errorf("%s is longer than the limit of %d bytes", path, limit)
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), err
}
