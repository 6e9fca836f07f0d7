package plot

import (
	"bytes"
	"image/color"
	"io"
	"math"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// pdfDocument is a PDF of one page, with its text as text, in fonts that it embeds.
//
// gonum/plot has a PDF writer too, but that one garbles any letter outside ASCII, such as the σ in
// a variable's name, and darkens translucent colours.
type pdfDocument struct {
	pdf    *fpdf.Fpdf
	origin vg.Point // from the top left corner, with y running down, as fpdf counts
	fonts  map[string]bool
	color  color.NRGBA // the one in use
}

func newPDF(size, origin vg.Point) *pdfDocument {
	pageSize := fpdf.SizeType{Wd: size.X.Points(), Ht: size.Y.Points()}
	pdf := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: pageSize})
	// With a fixed date and order, the same picture is the same file.
	pdf.SetCreationDate(time.Unix(0, 0).UTC())
	pdf.SetModificationDate(time.Unix(0, 0).UTC())
	pdf.SetCatalogSort(true)
	pdf.AddPage()
	pdf.SetLineJoinStyle("round")
	origin.Y = size.Y - origin.Y
	return &pdfDocument{pdf: pdf, origin: origin, fonts: map[string]bool{}}
}

func (d *pdfDocument) place(at vg.Point) (x, y float64) {
	return (d.origin.X + at.X).Points(), (d.origin.Y - at.Y).Points()
}

func (d *pdfDocument) setColor(c color.NRGBA) {
	if c == d.color {
		return
	}
	d.color = c
	red, green, blue := int(c.R), int(c.G), int(c.B)
	d.pdf.SetFillColor(red, green, blue)
	d.pdf.SetDrawColor(red, green, blue)
	d.pdf.SetTextColor(red, green, blue)
	d.pdf.SetAlpha(float64(c.A)/math.MaxUint8, "Normal")
}

// drawPath fills some lines or strokes them, as the PDF operator says.
func (d *pdfDocument) drawPath(lines [][]vg.Point, c color.NRGBA, operator string) {
	d.setColor(c)
	for _, line := range lines {
		for i, point := range line {
			if i == 0 {
				d.pdf.MoveTo(d.place(point))
			} else {
				d.pdf.LineTo(d.place(point))
			}
		}
	}
	d.pdf.DrawPath(operator)
}

func (d *pdfDocument) fill(shape []outline, c color.NRGBA) { d.drawPath(shape, c, "f") }

func (d *pdfDocument) stroke(lines [][]vg.Point, width vg.Length, c color.NRGBA) {
	d.pdf.SetLineWidth(width.Points())
	d.drawPath(lines, c, "S")
}

func (d *pdfDocument) write(line string, at vg.Point, style text.Style) {
	face := font.DefaultCache.Lookup(style.Font, style.Font.Size)
	d.useFont(face)
	ink, _ := color.NRGBAModel.Convert(style.Color).(color.NRGBA)
	d.setColor(ink)

	x, y := d.place(at)
	d.pdf.TransformBegin()
	d.pdf.TransformRotate(style.Rotation*180/math.Pi, x, y)
	left := x + float64(style.XAlign)*style.Width(line).Points()
	baseline := y + middleHeight*style.Font.Size.Points()
	d.pdf.Text(left, baseline, line)
	d.pdf.TransformEnd()
}

// middleHeight is how far the middle of a line is above its baseline, as a share of its size.
const middleHeight = 0.35

func (d *pdfDocument) useFont(face font.Face) {
	if !d.fonts[face.Name()] {
		d.fonts[face.Name()] = true
		var file bytes.Buffer
		_, err := face.Face.WriteSourceTo(nil, &file)
		d.pdf.SetError(err)
		d.pdf.AddUTF8FontFromBytes(face.Name(), "", file.Bytes())
	}
	d.pdf.SetFont(face.Name(), "", face.Font.Size.Points())
}

// WriteTo implements io.WriterTo. It reports any error that fpdf has met along the way.
func (d *pdfDocument) WriteTo(w io.Writer) (int64, error) {
	var file bytes.Buffer
	if err := d.pdf.Output(&file); err != nil {
		return 0, err
	}
	return file.WriteTo(w)
}
