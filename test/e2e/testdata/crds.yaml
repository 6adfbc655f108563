# The stand-in's kinds. Their schemas are open, since only the order is under test.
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
    schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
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
    schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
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
    schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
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
    schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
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
    schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
