# Each rule has a condition. This composite is in prod, so only the first is on.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: when
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: Website
  mode: Pipeline
  pipeline:
  - step: compose
    functionRef:
      name: function-go-templating
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      kind: GoTemplate
      source: Inline
      inline:
        template: |
          {{- $xr := .observed.composite.resource }}
          ---
          apiVersion: s3.aws.m.upbound.io/v1beta1
          kind: Bucket
          metadata:
            name: {{ $xr.metadata.name }}-site
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: site
          spec:
            forProvider:
              region: {{ $xr.spec.region }}
          ---
          apiVersion: s3.aws.m.upbound.io/v1beta1
          kind: Bucket
          metadata:
            name: {{ $xr.metadata.name }}-logs
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: logs
          spec:
            forProvider:
              region: {{ $xr.spec.region }}
  - step: deletion-order
    functionRef:
      name: function-deletion-order
    input:
      apiVersion: deletionorder.fn.crossplane.io/v1beta1
      kind: Input
      rules:
      - resource: site
        uses: [logs]
        when: observed.composite.resource.spec.tier == "prod"
      - resource: logs
        uses: [site]
        when: observed.composite.resource.spec.tier != "prod"
