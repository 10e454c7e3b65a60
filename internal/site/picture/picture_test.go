package picture_test

import (
	"strings"
	"testing"

	"adrbot/internal/site/picture"
)

func TestAnSVGKeepsOnlyWhatDraws(t *testing.T) {
	const xhtml = ` xmlns="http://www.w3.org/1999/xhtml"`
	for inside, want := range map[string]string{
		`<text x="1" fill="url(#a)">a &lt; b</text>`:                                              `<text x="1" fill="url(#a)">a &lt; b</text>`,
		`<use xlink:href="#a"/><style>a { fill: red }</style>`:                                    `<use href="#a"></use><style>a { fill: red }</style>`,
		`<image href="data:image/png;base64,AA"/>`:                                                `<image href="data:image/png;base64,AA"></image>`,
		`<script>alert(1)</script><h:script` + ` xmlns:h="x">1</h:script>`:                        ``,
		`<g onclick="alert(1)" ONLOAD="alert(1)"/>`:                                               `<g></g>`,
		`<a href="javascript:alert(1)" xlink:href="https://example.com"/>`:                        `<a></a>`,
		`<a><set attributeName="href" to="javascript:alert(1)"/></a>`:                             `<a></a>`,
		`<use href="data:image/svg+xml,x" xml:base="https://example.com/"/>`:                      `<use></use>`,
		`<g style="fill: URL( 'https://example.com' )" fill="u\72l(x)"/>`:                         `<g></g>`,
		`<style>@im<!-- -->port "https://example.com";</style>`:                                   ``,
		`<style>a { fill: ur<![CDATA[l(https://example.com) }]]></style>`:                         ``,
		`<?xml-stylesheet href="https://example.com"?>`:                                           ``,
		`<foreignObject><div` + xhtml + `>a<iframe src="x"/><img src="x"/></div></foreignObject>`: `<foreignObject><div` + xhtml + `>a</div></foreignObject>`,
	} {
		got, extension, err := picture.Clean([]byte(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink">` + inside + `</svg>`))
		if short := strings.ReplaceAll(string(got), ` xmlns="http://www.w3.org/2000/svg"`, ""); err != nil || extension != ".svg" || short != "<svg>"+want+"</svg>" {
			t.Errorf("%s gives %s, %v", inside, short, err)
		}
	}
}

func TestTheFormatIsToldByTheContent(t *testing.T) {
	for data, want := range map[string]string{
		"\x89PNG\r\n\x1a\n…": ".png",
		"\xff\xd8\xff\xe0":   ".jpg",
		"RIFF1234WEBPVP8":    ".webp",
		`<?xml version="1.0" encoding="ISO-8859-1"?><!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg">]><svg xmlns="&ns;"/>`: ".svg",
		"":                    "",
		"<html><svg/></html>": "",
		"<svg><g></svg>":      "",
		`<svg xmlns="x"/>`:    "",
		"GIF89a" + strings.Repeat(" ", picture.MaxBytes): "",
	} {
		if _, got, err := picture.Clean([]byte(data)); (err != nil) != (want == "") || err == nil && got != want {
			t.Errorf("%.40q gives %q, %v", data, got, err)
		}
	}
}
