// Package input holds the versions of the function's input.
package input

//go:generate controller-gen paths=./v1beta1 object crd:crdVersions=v1 output:artifacts:config=../package/input
