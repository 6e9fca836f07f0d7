package numpy

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// The items are decoded here, and not by npyio, which reads an array only from start to end, does
// not tell the fields of a structured one, and takes the smallest 16-bit floats for zero.

// dtype is the type of an array's items. A plain array has one field, with no name.
type dtype struct {
	size    int     // of an item, in bytes
	fields  []field // those that hold numbers
	skipped []string
}

// field is a part of an item that holds a number, or a small array of them in C order.
type field struct {
	name       string
	shape      []int
	offset     int // in the item, in bytes
	numberSize int // in bytes
	decode     decoder
}

// decoder returns the number that some bytes begin with.
type decoder func([]byte) float64

var (
	errPickled = errors.New("it holds pickled Python objects, which only Python can read: " +
		"save an array of numbers or, for a dict of them, np.savez(FILE, **draws)")
	errNestedFields = errors.New("its fields are nested or have titles: " +
		"save each field as an array of its own, with np.savez")
)

var (
	// typeCode matches a type such as '<f8' or '<M8[ns]', with its byte order, kind and size.
	typeCode = regexp.MustCompile(`^'([<>|=])([a-zA-Z])(\d{0,8})(?:\[\w+\])?'$`)
	// fieldEntry matches an entry such as ('b', '<f8', (2, 3)), with its name, type and shape.
	fieldEntry = regexp.MustCompile(
		`^\(('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"), ('[^']*')(?:, \(([\d, ]*)\))?\)(?:, )?`)
)

// parseDtype reads the descr of a header: a type, or a list of fields.
func parseDtype(descr string) (dtype, error) {
	var d dtype
	entries, isStructured := strings.CutPrefix(descr, "[")
	if !isStructured {
		err := d.addField("", descr, nil)
		if err == nil && d.fields == nil {
			err = fmt.Errorf("its type %s is not read: save whole numbers, or real ones of up to "+
				"64 bits, as .astype(float) gives", descr)
		}
		return d, err
	}

	for entries != "]" {
		entry := fieldEntry.FindStringSubmatch(entries)
		if entry == nil {
			return dtype{}, errNestedFields
		}
		if err := d.addField(unquote(entry[1]), entry[2], parseShape(entry[3])); err != nil {
			return dtype{}, err
		}
		entries = entries[len(entry[0]):]
	}
	if d.fields == nil {
		return dtype{}, errors.New("none of its fields holds real numbers")
	}
	return d, nil
}

// addField adds the next part of the item.
func (d *dtype) addField(name, code string, shape []int) error {
	const maxItemBytes = 1 << 28
	parts := typeCode.FindStringSubmatch(code)
	if parts == nil {
		return errBadHeader
	}
	order, kind := parts[1], parts[2]
	size, _ := strconv.Atoi(parts[3]) // it has no digits for an object
	switch kind {
	case "O":
		return errPickled
	case "U":
		size *= 4 // it counts characters, in UTF-32
	}
	bytes := float64(size) * claimedCount(shape)
	if len(shape) > maxAxes || float64(d.size)+bytes > maxItemBytes {
		return errors.New("it claims that each of its items is huge")
	}

	decode := decoderOf(order, kind+parts[3])
	if decode != nil && bytes > 0 {
		d.fields = append(d.fields,
			field{name: name, shape: shape, offset: d.size, numberSize: size, decode: decode})
	} else if name != "" { // padding has no name
		d.skipped = append(d.skipped, name)
	}
	d.size += int(bytes)
	return nil
}

// parseShape reads lengths such as "2, 3". One that overflows becomes the largest int.
func parseShape(lengths string) []int {
	var shape []int
	for _, digits := range strings.Fields(strings.ReplaceAll(lengths, ",", " ")) {
		length, _ := strconv.Atoi(digits)
		shape = append(shape, length)
	}
	return shape
}

// unquote returns the text of a Python string, whose escapes are also Go's.
func unquote(literal string) string {
	quote, rest := literal[0], literal[1:len(literal)-1]
	var text strings.Builder
	for rest != "" {
		r, _, tail, err := strconv.UnquoteChar(rest, quote)
		if err != nil {
			return text.String() + rest
		}
		text.WriteRune(r)
		rest = tail
	}
	return text.String()
}

// decoderOf returns the decoder for a type such as f8, or nil if that is not a real number.
func decoderOf(orderCode, kindAndSize string) decoder {
	var order binary.ByteOrder = binary.LittleEndian
	if orderCode == ">" {
		order = binary.BigEndian
	}
	switch kindAndSize {
	case "f8":
		return func(b []byte) float64 { return math.Float64frombits(order.Uint64(b)) }
	case "f4":
		return func(b []byte) float64 { return float64(math.Float32frombits(order.Uint32(b))) }
	case "f2":
		return func(b []byte) float64 { return fromFloat16(order.Uint16(b)) }
	case "i8":
		return func(b []byte) float64 { return float64(int64(order.Uint64(b))) }
	case "i4":
		return func(b []byte) float64 { return float64(int32(order.Uint32(b))) }
	case "i2":
		return func(b []byte) float64 { return float64(int16(order.Uint16(b))) }
	case "i1":
		return func(b []byte) float64 { return float64(int8(b[0])) }
	case "u8":
		return func(b []byte) float64 { return float64(order.Uint64(b)) }
	case "u4":
		return func(b []byte) float64 { return float64(order.Uint32(b)) }
	case "u2":
		return func(b []byte) float64 { return float64(order.Uint16(b)) }
	case "u1", "b1":
		return func(b []byte) float64 { return float64(b[0]) }
	default:
		return nil
	}
}

// fromFloat16 decodes IEEE 754 half precision: a sign, 5 bits of exponent and 10 of fraction.
func fromFloat16(bits uint16) float64 {
	const (
		fractionBits = 10
		maxExponent  = 1<<5 - 1
		bias         = 15
	)
	exponent := int(bits>>fractionBits) & maxExponent
	fraction := float64(bits%(1<<fractionBits)) / (1 << fractionBits)
	var magnitude float64
	switch {
	case exponent == 0:
		magnitude = math.Ldexp(fraction, 1-bias)
	case exponent < maxExponent:
		magnitude = math.Ldexp(1+fraction, exponent-bias)
	case fraction == 0:
		magnitude = math.Inf(1)
	default:
		return math.NaN()
	}
	if int16(bits) < 0 {
		return -magnitude
	}
	return magnitude
}
