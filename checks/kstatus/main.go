// Judges objects with the real kstatus: one JSON object a line in, one result a line out.
package main

import (
	"encoding/json"
	"errors"
	"io"
	"log"
	"os"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kubejson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/cli-utils/pkg/kstatus/status"
)

type result struct {
	Status  string `json:"status"`
	Message string `json:"message"`
}

// As in kstatus's own poller, an object that it cannot read is Unknown.
func judge(encoded []byte) result {
	var object unstructured.Unstructured
	// Unlike encoding/json, this keeps whole numbers as int64, which kstatus relies on.
	if err := kubejson.Unmarshal(encoded, &object.Object); err != nil {
		return result{string(status.UnknownStatus), err.Error()}
	}
	computed, err := status.Compute(&object)
	if err != nil {
		return result{string(status.UnknownStatus), err.Error()}
	}
	return result{string(computed.Status), computed.Message}
}

func main() {
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var encoded json.RawMessage
		if err := in.Decode(&encoded); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			log.Fatalf("expected one JSON object a line: %v", err)
		}
		if err := out.Encode(judge(encoded)); err != nil {
			log.Fatal(err)
		}
	}
}
