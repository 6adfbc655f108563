package order

import (
	"testing"

	"github.com/deletion-order/function-deletion-order/internal/edge"
	"github.com/deletion-order/function-deletion-order/test/fixture"
)

func TestFacts(t *testing.T) {
	// of makes a resource named x that refers to others named x.
	of := func(kind string, fields ...string) string {
		refs := ""
		for _, field := range fields {
			refs += field + "Ref: {name: x}, "
		}
		return cloud(kind, "name: x", refs)
	}
	run(t, func(e edge.Edge) bool { return e.Source == edge.BuiltIn }, map[string]testCase{
		"Policies": {
			desired: resources{
				"role": of("iam/Role"), "a": of("iam/RolePolicyAttachment", "role"), "b": of("iam/RolePolicy", "role"), "u": of("eks/Cluster", "roleArn"),
				"profile": of("iam/InstanceProfile", "role"), "vm": of("ec2/Instance", "instanceProfile"),
			},
			want: "u>a u>b vm>a vm>b",
		},
		"Rules": {
			desired: resources{
				"sg": of("ec2/SecurityGroup"), "own": of("ec2/SecurityGroupIngressRule", "securityGroupId"),
				"foreign": of("ec2/SecurityGroupRule", "sourceSecurityGroupId"), "u": of("rds/Instance", "vpcSecurityGroupId"),
			},
			want: "u>own",
		},
		"Routes": {
			desired: resources{
				"subnet": of("ec2/Subnet"), "table": of("ec2/RouteTable"), "route": of("ec2/Route", "routeTableId"),
				"link": of("ec2/RouteTableAssociation", "subnetId", "routeTableId"), "u": of("rds/SubnetGroup", "subnetId"),
			},
			want: "u>link u>route",
		},
		"Nodes": {
			desired: resources{
				"cluster": with(of("container/Cluster"), "spec", "writeConnectionSecretToRef: {name: k}"), "pool": of("container/NodePool", "cluster"),
				"pc": plain("helm.crossplane.io/v1", "ProviderConfig", "name: default", "spec: {credentials: {secretRef: {name: k}}}"),
				"u":  fixture.Managed("helm.crossplane.io", "Release", "", ""),
			},
			want: "u>pool",
		},
		"InternetGateway": {
			desired: resources{
				"vpc": of("ec2/VPC"), "igw": of("ec2/InternetGateway", "vpcId"), "subnet": of("ec2/Subnet", "vpcId"),
				"eip": cloud("ec2/EIP", "name: ip", ""), "nat": cloud("ec2/NATGateway", "", "subnetIdRef: {name: x}, allocationIdRef: {name: ip}"),
			},
			want: "eip>igw nat>igw",
		},
		"Aurora": {desired: resources{"cluster": of("rds/Cluster"), "node": of("rds/ClusterInstance", "clusterIdentifier"), "u": of("rds/Proxy", "clusterIdentifier")}, want: "u>node"},
		"Kafka": {
			desired: resources{
				"kafka": plain("kafka.strimzi.io/v1", "Kafka", "name: x", ""), "pool": plain("kafka.strimzi.io/v1", "KafkaNodePool", "labels: {strimzi.io/cluster: x}", ""),
				"u": wrapping("u", plain("kafka.strimzi.io/v1", "KafkaUser", "labels: {strimzi.io/cluster: x}", "")),
			},
			want: "u>pool",
		},
		"Bindings": {
			desired: resources{
				"sa": plain("v1", "ServiceAccount", "name: x", ""), "u": plain("v1", "Pod", "", "spec: {serviceAccountName: x}"),
				"binding": plain("rbac.authorization.k8s.io/v1", "RoleBinding", "", "subjects: [{kind: ServiceAccount, name: x}]"),
			},
			want: "u>binding",
		},
		"APIKey":   {desired: resources{"sa": of("iam/ServiceAccount"), "binding": of("iam/RoleBinding", "serviceAccount"), "u": of("iam/APIKey", "serviceAccount")}, want: "u>binding"},
		"KeyVault": {desired: resources{"vault": of("keyvault/Vault"), "access": of("keyvault/AccessPolicy", "vaultId"), "u": of("keyvault/Key", "vaultId")}, want: "u>access"},
		"CloudSQLUsers": {
			desired: resources{"server": cloud("sql/DatabaseInstance", "name: x", "databaseVersion: POSTGRES_17"), "login": of("sql/User", "instance"), "u": of("sql/Database", "instance")},
			want:    "u>login",
		},
		"OnlyOnPostgreSQL": {
			desired: resources{"server": cloud("sql/DatabaseInstance", "name: x", "databaseVersion: MYSQL_8_0"), "login": of("sql/User", "instance"), "u": of("sql/Database", "instance")},
		},
		"ServiceConnection": {
			desired: resources{"net": of("compute/Network"), "peer": of("servicenetworking/Connection", "network"), "u": of("sql/DatabaseInstance", "privateNetwork")},
			want:    "u>peer",
		},
	})
}

func TestFactsBuildOnRules(t *testing.T) {
	attachment := func(role string) string { return cloud("iam/RolePolicyAttachment", "", "roleRef: {name: "+role+"}") }
	roles := func(field string) resources {
		return resources{"r1": cloud("iam/Role", "name: r1", ""), "r2": cloud("iam/Role", "name: r2", ""), "a1": attachment("r1"), "a2": attachment("r2"), "u": cloud("eks/Cluster", "", field)}
	}
	run(t, func(e edge.Edge) bool { return e.User.Name == "u" }, map[string]testCase{
		"Settled":            {input: "{rules: [{resource: u, uses: [r1]}]}", desired: roles("roleArnSelector: {matchControllerRef: true}"), want: "u>a1 u>r1"},
		"Ignored":            {input: "{rules: [{resource: u, ignore: [r1]}]}", desired: roles("roleArnRef: {name: r1}")},
		"DerivedEdgeIgnored": {input: "{rules: [{resource: u, ignore: [a1]}]}", desired: roles("roleArnRef: {name: r1}"), want: "u>r1"},
		"SettledFieldCounts": {
			input: "{rules: [{resource: rule, uses: [a]}]}",
			desired: resources{
				"a": cloud("ec2/SecurityGroup", "name: a", ""), "b": cloud("ec2/SecurityGroup", "name: b", ""),
				"rule": cloud("ec2/SecurityGroupRule", "", "securityGroupIdSelector: {matchControllerRef: true}"), "u": cloud("rds/Instance", "", "securityGroupIdRef: {name: a}"),
			},
			want: "u>a u>rule",
		},
	})
}
