package ir

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"fmt"
	"io"
	"strings"
)

// encodeData is how both formats hold a table's data: as base64 of zlib.
func encodeData(data []byte) string {
	var packed bytes.Buffer
	z := zlib.NewWriter(&packed)
	_, _ = z.Write(data) // to memory
	_ = z.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}

// decodeData undoes that. It takes no more memory than the data fills, whatever size the file claims.
func decodeData(text string, most int) ([]byte, error) {
	var data []byte
	z, err := zlib.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(text)))
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(z, int64(most)+1))
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("it is damaged (%w)", err)
	case len(data) > most:
		return nil, fmt.Errorf("it holds more than %d bytes", most)
	}
	return data, nil
}
