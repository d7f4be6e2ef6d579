package meshio

// These are the parts of glTF 2.0's JSON that [writeGLB] uses.

const (
	gltfUint16, gltfUint32, gltfFloat = 5123, 5125, 5126
	gltfVertexData, gltfIndexData     = 34962, 34963
)

type gltf struct {
	Asset       gltfAsset      `json:"asset"`
	Extensions  []string       `json:"extensionsUsed,omitempty"`
	Scene       int            `json:"scene"`
	Scenes      [1]gltfScene   `json:"scenes"`
	Nodes       []gltfNode     `json:"nodes"`
	Meshes      []gltfMesh     `json:"meshes"`
	Materials   []gltfMaterial `json:"materials"`
	Accessors   []gltfAccessor `json:"accessors"`
	BufferViews []gltfView     `json:"bufferViews"`
	Buffers     [1]gltfBuffer  `json:"buffers"`
}

type gltfAsset struct {
	Version   string `json:"version"`
	Generator string `json:"generator"`
}

type gltfScene struct {
	Nodes []int `json:"nodes"`
}

type gltfNode struct {
	Name  string     `json:"name,omitempty"`
	Mesh  int        `json:"mesh"`
	Scale [3]float64 `json:"scale"`
}

type gltfMesh struct {
	Name       string          `json:"name,omitempty"`
	Primitives []gltfPrimitive `json:"primitives"`
}

type gltfPrimitive struct {
	Attributes map[string]int `json:"attributes"`
	Indices    int            `json:"indices"`
	Material   int            `json:"material"`
}

type gltfMaterial struct {
	Name       string                   `json:"name,omitempty"`
	Surface    gltfSurface              `json:"pbrMetallicRoughness"`
	Emission   [3]float32               `json:"emissiveFactor,omitzero"`
	Extensions map[string]gltfExtension `json:"extensions,omitempty"`
}

// A gltfExtension has the properties of all the KHR_materials extensions that are used. Each sets only its own.
type gltfExtension struct {
	Transmission        float32    `json:"transmissionFactor,omitzero"`
	IOR                 float32    `json:"ior,omitzero"`
	EmissiveStrength    float32    `json:"emissiveStrength,omitzero"`
	Thickness           float32    `json:"thicknessFactor,omitzero"`
	AttenuationDistance float32    `json:"attenuationDistance,omitzero"`
	AttenuationColor    [3]float32 `json:"attenuationColor,omitzero"`
}

type gltfSurface struct {
	Color     [4]float32 `json:"baseColorFactor"`
	Metallic  float32    `json:"metallicFactor"`
	Roughness float32    `json:"roughnessFactor"`
}

type gltfAccessor struct {
	View       int       `json:"bufferView"`
	Component  int       `json:"componentType"`
	Normalized bool      `json:"normalized,omitempty"`
	Count      int       `json:"count"`
	Type       string    `json:"type"`
	Min        []float64 `json:"min,omitempty"`
	Max        []float64 `json:"max,omitempty"`
}

type gltfView struct {
	Buffer int   `json:"buffer"`
	Offset int64 `json:"byteOffset"`
	Length int64 `json:"byteLength"`
	Target int   `json:"target"`
}

type gltfBuffer struct {
	Length int64 `json:"byteLength"`
}
