//! Config objects: `coder.gpuConfig` and its kin.

use mat2cuda_array::Value;
use mat2cuda_eval::Instance;

use super::Call;
use super::settings::{self, Applied, Setting};
use crate::{BuildType, Device, Error, Result, Settings};

const GPU: &str = "GpuConfig.";

pub(super) fn gpu_config(call: &mut Call) -> Result<Vec<Value>> {
    Ok(vec![config(build_type(call)?, Device::Gpu)])
}

pub(super) fn cpu_config(call: &mut Call) -> Result<Vec<Value>> {
    Ok(vec![config(build_type(call)?, Device::Cpu)])
}

pub(super) fn by_class(call: &mut Call) -> Result<Vec<Value>> {
    Ok(vec![config(if call.name.contains("Mex") { BuildType::Mex } else { BuildType::Lib }, Device::Cpu)])
}

/// `cfg.GpuConfig = coder.GpuCodeConfig`
pub(super) fn gpu_part(_: &mut Call) -> Result<Vec<Value>> {
    let whole = config(BuildType::Mex, Device::Gpu);
    Ok(whole.as_object::<Instance>().and_then(|whole| whole.get("GpuConfig")).into_iter().collect())
}

/// Scripts make one whether or not their function has a network.
pub(super) fn deep_learning(call: &mut Call) -> Result<Vec<Value>> {
    let library = call.args.last().cloned().unwrap_or_else(|| Value::text("none"));
    Ok(vec![Instance::new("coder.DeepLearningConfig", [("TargetLibrary", library)]).open().into()])
}

fn build_type(call: &Call) -> Result<BuildType> {
    const WANTED: &str = "'mex', 'lib', 'dll', 'exe' or 'python'";
    if call.args.is_empty() {
        return Ok(BuildType::Mex);
    }
    let name = call.text(0, WANTED)?;
    BuildType::from_name(&name).ok_or_else(|| call.wrong(format_args!("the build type is {WANTED}, not '{name}'")))
}

/// A setting with no effect here starts as `[]`, which is how `read` tells that the script left it alone.
pub(super) fn config(build: BuildType, device: Device) -> Value {
    let values = settings::values(&Settings { device, ..Settings::default() });
    let initial = |path: &str| match path {
        "OutputType" => Value::text(&build.name().to_uppercase()),
        "HardwareImplementation" => Instance::new::<&str>("coder.HardwareImplementation", []).open().into(),
        _ => values.iter().find(|(known, _)| *known == path).map_or_else(Value::empty, |(_, value)| value.clone()),
    };
    let known = settings::known();
    let gpu = known.iter().filter_map(|path| Some((path.strip_prefix(GPU)?, initial(path))));
    let general = known.iter().filter(|path| !path.starts_with(GPU)).map(|path| (*path, initial(path)));
    let class = if build == BuildType::Mex { "coder.MexCodeConfig" } else { "coder.CodeConfig" };
    Instance::new(class, general.chain([("GpuConfig", Instance::new("coder.GpuCodeConfig", gpu).into())])).into()
}

/// The settings that a config object holds. Those that were set and have no effect get one note.
pub(super) fn read(call: &Call, config: &Value) -> Result<Settings> {
    let not_one =
        || call.wrong(format_args!("the configuration is {}, not one from `coder.gpuConfig`", config.describe()));
    let general = config.as_object::<Instance>().ok_or_else(not_one)?;
    let gpu = general.get("GpuConfig").ok_or_else(not_one)?;
    let gpu = gpu.as_object::<Instance>().map(Instance::properties).unwrap_or_default();
    let build = general.get("OutputType").and_then(|name| BuildType::from_name(&name.as_text()?));
    let build = build.ok_or_else(|| call.wrong("OutputType is 'MEX', 'LIB', 'DLL', 'EXE' or 'PYTHON'"))?;

    let mut settings = Settings { build, device: Device::Cpu, ..Settings::default() };
    let mut idle = Vec::new();
    for (name, value) in gpu.into_iter().chain(general.properties()) {
        let untouched =
            value.is_empty() || value.as_object::<Instance>().is_some_and(|part| part.properties().is_empty());
        if name == "RowMajor" && value.is_true().unwrap_or(false) {
            return Err(row_major());
        }
        if untouched || name == "OutputType" {
            continue;
        }
        let described = value.describe();
        match settings::apply(&mut settings, &name, &Setting::Value(value)) {
            Ok(Applied::NoEffect) => idle.push(name),
            Ok(Applied::Yes | Applied::Unknown) => {}
            Err(wanted) => return Err(call.wrong(format_args!("{name} takes {wanted}, not this {described}"))),
        }
    }
    if !idle.is_empty() {
        call.tools.job.note(format!("these settings have no effect here: {}", idle.join(", ")));
    }
    Ok(settings)
}

/// Ignoring this setting would hand a C caller transposed data.
pub(super) fn row_major() -> Error {
    Error::input("row-major code cannot be generated").hint("arrays are column-major; transpose them in the caller")
}

pub(super) fn hardware(call: &mut Call) -> Result<Vec<Value>> {
    Ok(vec![Instance::new("coder.Hardware", [("Name", Value::text(&call.text(0, "a board's name")?))]).open().into()])
}

pub(super) fn environment(call: &mut Call) -> Result<Vec<Value>> {
    let hardware = if call.args.is_empty() { "host".to_owned() } else { call.text(0, "'host'")? };
    let flags = ["BasicCodegen", "BasicCodeexec", "Quiet", "DeepCodegen", "DeepCodeexec", "GenReport", "Profiling"];
    let texts = ["DeepLibTarget", "DataType", "CudaPath", "CudnnPath", "TensorrtPath", "NvtxPath", "HardwareObject"];
    let properties = [("Hardware", Value::text(&hardware)), ("GpuId", Value::from(0.0))].into_iter();
    let properties =
        properties.chain(flags.map(|name| (name, false.into()))).chain(texts.map(|name| (name, Value::text(""))));
    Ok(vec![Instance::new("coder.gpuEnvConfig", properties).into()])
}
