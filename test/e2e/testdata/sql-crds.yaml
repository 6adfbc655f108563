# The stand-in's SQL kinds. Their schemas are open, but for provider-sql's defaults
# and the one rule of validation that a scenario meets.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: roles.postgresql.sql.m.crossplane.io}
spec:
  group: postgresql.sql.m.crossplane.io
  names: {kind: Role, plural: roles, categories: [crossplane, managed]}
  scope: Namespaced
  versions:
  - name: v1alpha1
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
              providerConfigRef:
                type: object
                properties: {kind: {type: string}, name: {type: string}}
                default: {kind: ClusterProviderConfig, name: default}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: databases.postgresql.sql.m.crossplane.io}
spec:
  group: postgresql.sql.m.crossplane.io
  names: {kind: Database, plural: databases, categories: [crossplane, managed]}
  scope: Namespaced
  versions:
  - name: v1alpha1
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
              providerConfigRef:
                type: object
                properties: {kind: {type: string}, name: {type: string}}
                default: {kind: ClusterProviderConfig, name: default}
              forProvider:
                type: object
                x-kubernetes-preserve-unknown-fields: true
                properties:
                  ownerRef: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {name: {type: string}}, required: [name]}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: grants.postgresql.sql.m.crossplane.io}
spec:
  group: postgresql.sql.m.crossplane.io
  names: {kind: Grant, plural: grants, categories: [crossplane, managed]}
  scope: Namespaced
  versions:
  - name: v1alpha1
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
              providerConfigRef:
                type: object
                properties: {kind: {type: string}, name: {type: string}}
                default: {kind: ClusterProviderConfig, name: default}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: schemas.postgresql.sql.m.crossplane.io}
spec:
  group: postgresql.sql.m.crossplane.io
  names: {kind: Schema, plural: schemas, categories: [crossplane, managed]}
  scope: Namespaced
  versions:
  - name: v1alpha1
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
              providerConfigRef:
                type: object
                properties: {kind: {type: string}, name: {type: string}}
                default: {kind: ClusterProviderConfig, name: default}
              forProvider:
                type: object
                x-kubernetes-preserve-unknown-fields: true
                properties:
                  dropBehavior: {type: string, enum: [RESTRICT, CASCADE], default: RESTRICT}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: extensions.postgresql.sql.m.crossplane.io}
spec:
  group: postgresql.sql.m.crossplane.io
  names: {kind: Extension, plural: extensions, categories: [crossplane, managed]}
  scope: Namespaced
  versions:
  - name: v1alpha1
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
              providerConfigRef:
                type: object
                properties: {kind: {type: string}, name: {type: string}}
                default: {kind: ClusterProviderConfig, name: default}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: providerconfigs.postgresql.sql.m.crossplane.io}
spec:
  group: postgresql.sql.m.crossplane.io
  names: {kind: ProviderConfig, plural: providerconfigs, categories: [crossplane]}
  scope: Namespaced
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources: {status: {}}
    schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: clusterproviderconfigs.postgresql.sql.m.crossplane.io}
spec:
  group: postgresql.sql.m.crossplane.io
  names: {kind: ClusterProviderConfig, plural: clusterproviderconfigs, categories: [crossplane]}
  scope: Cluster
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources: {status: {}}
    schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: providerconfigusages.postgresql.sql.m.crossplane.io}
spec:
  group: postgresql.sql.m.crossplane.io
  names: {kind: ProviderConfigUsage, plural: providerconfigusages, categories: [crossplane]}
  scope: Namespaced
  versions:
  - name: v1alpha1
    served: true
    storage: true
    schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
