# Matchers pick groups. Five consumers go before five queues through one
# barrier: 10 Usages instead of 25.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: groups
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: MessageBus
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
          {{- range $i := until (int $xr.spec.shards) }}
          ---
          apiVersion: sqs.aws.m.upbound.io/v1beta1
          kind: Queue
          metadata:
            name: {{ $xr.metadata.name }}-queue-{{ $i }}
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: queue-{{ $i }}
          spec:
            forProvider:
              region: {{ $xr.spec.region }}
          ---
          apiVersion: ecs.aws.m.upbound.io/v1beta1
          kind: Service
          metadata:
            name: {{ $xr.metadata.name }}-consumer-{{ $i }}
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: consumer-{{ $i }}
            labels:
              tier: consumer
          spec:
            forProvider:
              region: {{ $xr.spec.region }}
              cluster: shared
              taskDefinition: consumer
          {{- end }}
  - step: deletion-order
    functionRef:
      name: function-deletion-order
    input:
      apiVersion: deletionorder.fn.crossplane.io/v1beta1
      kind: Input
      rules:
      - sequence:
        - kind: Queue
        - matchLabels:
            tier: consumer
