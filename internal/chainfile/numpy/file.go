package numpy

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"codeberg.org/sbinet/npyio/npy"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/rows"
	"mixwell/internal/spool"
	"mixwell/internal/words"
)

// file is one version of an .npy or .npz file. It must be closed.
type file struct {
	content *io.SectionReader
	arrays  []*array // those that hold numbers
	// pickled and unusable name the other members of an .npz.
	pickled, unusable []string
	unpacked          spool.Buffer // the compressed members that are needed
}

func isZip(start []byte) bool {
	const firstMember, noMembers = "PK\x03\x04", "PK\x05\x06"
	return bytes.HasPrefix(start, []byte(firstMember)) || bytes.HasPrefix(start, []byte(noMembers))
}

func isArray(start []byte) bool { return bytes.HasPrefix(start, npy.Magic[:]) }

// openFile reads the header of each array.
func openFile(content *io.SectionReader) (*file, error) {
	f := &file{content: content}
	start, err := f.magicAt(0)
	if err != nil {
		return nil, err
	}
	if isZip(start) {
		return f, f.listMembers()
	}
	return f, f.takeAsOneArray()
}

func (f *file) close() { f.unpacked.Close() }

// magicAt returns enough bytes to tell what starts at an offset, or fewer at the end of the file.
func (f *file) magicAt(offset int64) ([]byte, error) {
	return io.ReadAll(io.NewSectionReader(f.content, offset, int64(len(npy.Magic))))
}

func (f *file) takeAsOneArray() error {
	a, err := readArray(f.content, f.content.Size())
	if err != nil {
		return err
	}
	after, err := f.magicAt(a.end())
	if err != nil {
		return err
	}
	if isArray(after) {
		return errors.New("it holds several arrays, one after another: " +
			"join them, and save them with a single np.save")
	}
	a.content = f.content
	f.arrays = []*array{a}
	return nil
}

// damaged wraps an error in unzipping. A zip file's index is at its end, and is written last.
func damaged(err error) error {
	return unfinishedError{fmt.Errorf("it is cut short or damaged (%w)", err)}
}

func (f *file) listMembers() error {
	archive, err := zip.NewReader(f.content, f.content.Size())
	if err != nil {
		return damaged(err)
	}
	if len(archive.File) > rows.MaxColumns {
		return fmt.Errorf("it has more than the limit of %s arrays", words.Count(rows.MaxColumns))
	}
	// No member can unpack to more than it claims, since archive/zip checks that.
	claimed := 0.0
	for _, member := range archive.File {
		claimed += float64(member.UncompressedSize64)
	}
	if err := format.CheckUnpackedSize(claimed, float64(f.content.Size())); err != nil {
		return err
	}

	var whyUnusable error // of the first such member
	for _, member := range archive.File {
		name, isNamedAsArray := strings.CutSuffix(member.Name, ".npy")
		if !isNamedAsArray {
			continue
		}
		err := f.addMember(member, shortName(name))
		if err == nil {
			continue
		}
		err = fmt.Errorf("array %s: %w", shortName(name), err)
		if _, isUnusable := errors.AsType[unusableError](err); !isUnusable {
			return err
		}
		whyUnusable = cmp.Or(whyUnusable, err)
	}
	if f.arrays == nil {
		return cmp.Or(whyUnusable, errors.New("it is a binary file, a zip with no NumPy arrays: "+
			"unpack it or, if it is a spreadsheet, export it as CSV"))
	}
	return nil
}

func (f *file) addMember(member *zip.File, name string) error {
	content, err := member.Open()
	if err != nil {
		return damaged(err)
	}
	defer content.Close() //nolint:errcheck // it is only read
	a, err := readArray(content, int64(member.UncompressedSize64))
	switch {
	case errors.Is(err, errPickled):
		f.pickled = append(f.pickled, name)
	case err != nil:
		f.unusable = append(f.unusable, name)
	default:
		a.name = name
		a.member = member
		f.arrays = append(f.arrays, a)
	}
	return err
}

// unpack makes an array's items readable, and checks a member against its checksum.
func (f *file) unpack(a *array) error {
	if a.content != nil {
		return nil
	}
	content, err := a.member.Open()
	if err != nil {
		return damaged(err)
	}
	defer content.Close() //nolint:errcheck // it is only read

	size := int64(a.member.UncompressedSize64)
	var copyTo io.Writer
	if a.member.Method == zip.Store {
		offset, err := a.member.DataOffset()
		if err != nil {
			return damaged(err)
		}
		a.content = io.NewSectionReader(f.content, offset, size)
		copyTo = io.Discard
	} else {
		a.content = io.NewSectionReader(&f.unpacked, f.unpacked.Size(), size)
		copyTo = &f.unpacked
	}
	_, err = io.Copy(copyTo, damageReporter{content})
	return err
}

// damageReporter tells the errors in reading a member from those in writing a copy of it.
type damageReporter struct{ io.Reader }

func (r damageReporter) Read(buffer []byte) (int, error) {
	n, err := r.Reader.Read(buffer)
	if err != nil && !errors.Is(err, io.EOF) {
		return n, damaged(err)
	}
	return n, err
}

// count returns the value of the member of that name, if it is a single number from 1 to
// format.MaxChains. Otherwise it returns 0.
func (f *file) count(name string) (int, error) {
	for _, a := range f.arrays {
		if a.name != name || a.rank() > 0 {
			continue
		}
		if err := f.unpack(a); err != nil {
			return 0, err
		}
		item := make([]byte, a.size)
		if _, err := a.content.ReadAt(item, a.start); err != nil {
			return 0, err
		}
		value := a.fields[0].decode(item)
		if value >= 1 && value <= format.MaxChains {
			return int(value), nil
		}
	}
	return 0, nil
}
