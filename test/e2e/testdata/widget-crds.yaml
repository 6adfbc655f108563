# The stand-in's Widgets. Their schemas are open, but for a default and an immutable reference.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.test.example.org}
spec:
  group: test.example.org
  names: {kind: Widget, plural: widgets, categories: [crossplane, managed]}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          status: {type: object, x-kubernetes-preserve-unknown-fields: true}
          spec:
            type: object
            x-kubernetes-preserve-unknown-fields: true
            properties:
              managementPolicies: {type: array, items: {type: string}, default: ["*"]}
              forProvider:
                type: object
                x-kubernetes-preserve-unknown-fields: true
                properties:
                  parentWidgetRef:
                    type: object
                    properties: {name: {type: string, maxLength: 253}}
                    x-kubernetes-validations: [{rule: self == oldSelf, message: parentWidgetRef is immutable}]
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: clusterwidgets.test.example.org}
spec:
  group: test.example.org
  names: {kind: ClusterWidget, plural: clusterwidgets, categories: [crossplane, managed]}
  scope: Cluster
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          status: {type: object, x-kubernetes-preserve-unknown-fields: true}
          spec:
            type: object
            x-kubernetes-preserve-unknown-fields: true
            properties:
              managementPolicies: {type: array, items: {type: string}, default: ["*"]}
              forProvider:
                type: object
                x-kubernetes-preserve-unknown-fields: true
                properties:
                  parentWidgetRef:
                    type: object
                    properties: {name: {type: string, maxLength: 253}}
                    x-kubernetes-validations: [{rule: self == oldSelf, message: parentWidgetRef is immutable}]
