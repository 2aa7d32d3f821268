//! GPU Coder's settings by name, and what each does to ours. Config objects, imports and exports all go through here.

use std::path::PathBuf;

use mat2cuda_array::Value;

use crate::values::literal;
use crate::{Device, Settings};

/// A setting's value, from a script or from a project's XML.
pub enum Setting {
    Value(Value),
    Text(String),
}

#[derive(Debug, PartialEq)]
pub enum Applied {
    Yes,
    /// GPU Coder has the setting, but it means nothing here.
    NoEffect,
    Unknown,
}

/// Where a setting lives in ours.
enum Field<'a> {
    Flag(&'a mut bool),
    Text(&'a mut String),
    Count(&'a mut usize),
    /// -1 means the default one.
    Card(&'a mut Option<usize>),
    OnGpu(&'a mut Device),
    Paths(&'a mut Vec<PathBuf>),
}

/// Each setting that has an effect, under its path in a config object.
fn fields(settings: &mut Settings) -> [(&'static str, Field<'_>); 21] {
    [
        ("GpuConfig.Enabled", Field::OnGpu(&mut settings.device)),
        ("GpuConfig.CompilerFlags", Field::Text(&mut settings.compiler_flags)),
        ("GpuConfig.ComputeCapability", Field::Text(&mut settings.compute_capability)),
        ("GpuConfig.EnableCUBLAS", Field::Flag(&mut settings.cublas)),
        ("GpuConfig.EnableCUFFT", Field::Flag(&mut settings.cufft)),
        ("GpuConfig.EnableCUSOLVER", Field::Flag(&mut settings.cusolver)),
        ("GpuConfig.KernelNamePrefix", Field::Text(&mut settings.kernel_prefix)),
        ("GpuConfig.MaximumBlocksPerKernel", Field::Count(&mut settings.max_blocks)),
        ("GpuConfig.SelectCudaDevice", Field::Card(&mut settings.cuda_device)),
        ("GpuConfig.SafeBuild", Field::Flag(&mut settings.safe_build)),
        ("GenCodeOnly", Field::Flag(&mut settings.source_only)),
        ("GenerateReport", Field::Flag(&mut settings.report)),
        ("GenerateComments", Field::Flag(&mut settings.comments)),
        ("MATLABSourceComments", Field::Flag(&mut settings.source_comments)),
        ("CustomSource", Field::Paths(&mut settings.custom.sources)),
        ("CustomInclude", Field::Paths(&mut settings.custom.include_folders)),
        ("CustomLibrary", Field::Paths(&mut settings.custom.libraries)),
        ("CustomSourceCode", Field::Text(&mut settings.custom.source_code)),
        ("CustomHeaderCode", Field::Text(&mut settings.custom.header_code)),
        // These two are ours alone.
        ("GpuConfig.FastArithmetic", Field::Flag(&mut settings.fast)),
        ("GpuConfig.AllKernels", Field::Flag(&mut settings.all_kernels)),
    ]
}

/// Settings that `apply` handles by hand.
const SPECIAL: [&str; 2] = ["GpuConfig.CustomComputeCapability", "GenerateExampleMain"];

const WITHOUT_EFFECT: &str = "GpuConfig.MallocMode GpuConfig.EnableMemoryManager GpuConfig.Benchmarking \
    GpuConfig.StackLimitPerThread GpuConfig.MallocThreshold GpuConfig.BlockAlignment GpuConfig.FreeMode \
    GpuConfig.MinPoolSize GpuConfig.MaxPoolSize LaunchReport ReportPotentialDifferences GenerateMakefile \
    BuildConfiguration TargetLang TargetLangStandard RowMajor FilePartitionMethod SaturateOnIntegerOverflow \
    SupportNonFinite EnableVariableSizing EnableImplicitExpansion IntegrityChecks ResponsivenessChecks RuntimeChecks \
    DynamicMemoryAllocation EnableDynamicMemoryAllocation DynamicMemoryAllocationThreshold \
    DynamicMemoryAllocationInterface StackUsageMax CompileTimeRecursionLimit EnableRuntimeRecursion \
    EnableTraceability Hardware HardwareImplementation DeepLearningConfig InlineBetweenUserFunctions \
    InlineBetweenMathWorksFunctions InlineBetweenUserAndMathWorksFunctions InitFltsAndDblsToZero \
    EnableAutoParallelization EnableOpenMP NumberOfCpuThreads SIMDAcceleration OptimizeReductions \
    UsePrecompiledLibraries PreserveVariableNames PreserveArrayDimensions CppNamespace CppInterfaceStyle \
    GlobalDataSyncMethod Verbosity Verbose Toolchain CustomToolchainOptions CustomInitializer CustomTerminator \
    PostCodeGenCommand GenerateCodeMetricsReport GenerateCodeReplacementReport CodeExecutionProfiling \
    VerificationMode ConstantInputs ExtrinsicCalls EchoExpressions EnableAutoExtrinsicCalls EnableDebugging \
    EnableJIT EnableMemcpy EnableMexProfiling ConstantFoldingTimeout MATLABFcnDesc MultiInstanceCode \
    DataTypeReplacement InstructionSetExtensions LoopUnrollThreshold MaxIdLength ReservedNameArray \
    PurelyIntegerCode PassStructByReference GenerateDefaultInSwitch ConvertIfToSwitch CastingMode ParenthesesLevel \
    IndentSize IndentStyle ColumnLimit HeaderGuardStyle CodeTemplate CodeReplacementLibrary EnableSignedLeftShifts \
    EnableSignedRightShifts EnableStrengthReduction HighlightPotentialDataTypeIssues HighlightPotentialRowMajorIssues \
    PreserveExternInFcnDecls PreserveUnusedStructFields RunInitializeFcn IncludeInitializeFcn IncludeTerminateFcn \
    CppInterfaceClassName CppPreserveNamespaces MemcpyThreshold InlineThreshold InlineThresholdMax InlineStackLimit \
    CacheDynamicArrayDataPointer UseBuiltinFFTWLibrary CustomBLASCallback CustomLAPACKCallback CustomFFTCallback \
    GenerateNonFiniteFilesIfUsed ReportInfoVarName CodeFormattingTool SILDebugging SILPILCheckConstantInputs \
    Name Description OutputType";

/// The path of every setting that a config object accepts.
pub fn known() -> Vec<&'static str> {
    let effective = fields(&mut Settings::default()).map(|(path, _)| path);
    effective.into_iter().chain(SPECIAL).chain(WITHOUT_EFFECT.split_whitespace()).collect()
}

/// Each setting that has an effect, with its value here.
pub fn values(settings: &Settings) -> Vec<(&'static str, Value)> {
    let value = |field: Field| match field {
        Field::Flag(flag) => Value::from(*flag),
        Field::Text(text) => Value::text(text),
        Field::Count(count) => Value::from(*count),
        Field::Card(card) => card.map_or(Value::from(-1.0), Value::from),
        Field::OnGpu(device) => Value::from(*device == Device::Gpu),
        Field::Paths(paths) => {
            Value::text(&paths.iter().map(|path| format!("\"{}\"", path.display())).collect::<Vec<_>>().join(" "))
        }
    };
    let main = if settings.example_main { "GenerateCodeOnly" } else { "DoNotGenerate" };
    let special = SPECIAL.into_iter().zip(["", main].map(Value::text));
    fields(&mut settings.clone()).into_iter().map(|(path, field)| (path, value(field))).chain(special).collect()
}

/// The statements that turn a new `cfg` into these settings.
pub fn assignments(settings: &Settings) -> Vec<String> {
    let usual = values(&Settings { device: settings.device, ..Settings::default() });
    let changed = values(settings).into_iter().zip(usual).filter(|(setting, usual)| setting != usual);
    changed.filter_map(|((path, value), _)| Some(format!("cfg.{path} = {};", literal(&value)?))).collect()
}

/// `name` is the last part of the setting's path. The error says what the setting takes.
pub fn apply(settings: &mut Settings, name: &str, value: &Setting) -> Result<Applied, &'static str> {
    let named = |path: &str| path.rsplit('.').next() == Some(name);
    match name {
        "CustomComputeCapability" => {
            // It is an nvcc option, and among the flags it overrides the plain setting.
            settings.compiler_flags = format!("{} {}", settings.compiler_flags, value.text()?).trim().to_owned();
        }
        "GenerateExampleMain" => settings.example_main = !value.text()?.ends_with("DoNotGenerate"),
        _ => match fields(settings).into_iter().find(|(path, _)| named(path)) {
            Some((_, Field::Flag(flag))) => *flag = value.flag()?,
            Some((_, Field::Text(text))) => *text = value.text()?,
            Some((_, Field::Count(count))) => *count = value.whole()?.try_into().map_err(|_| "a number from 0 up")?,
            Some((_, Field::Card(card))) => *card = value.whole()?.try_into().ok(),
            Some((_, Field::OnGpu(device))) => *device = if value.flag()? { Device::Gpu } else { Device::Cpu },
            Some((_, Field::Paths(paths))) => *paths = value.paths()?,
            None if WITHOUT_EFFECT.split_whitespace().any(named) => return Ok(Applied::NoEffect),
            None => return Ok(Applied::Unknown),
        },
    }
    Ok(Applied::Yes)
}

impl Setting {
    fn text(&self) -> Result<String, &'static str> {
        match self {
            Setting::Text(text) => Ok(text.clone()),
            Setting::Value(value) => value.as_text().ok_or("text"),
        }
    }

    fn whole(&self) -> Result<i64, &'static str> {
        let number = match self {
            Setting::Text(text) => text.parse().ok().or_else(|| text.parse::<bool>().ok().map(f64::from)),
            Setting::Value(value) => value.as_f64(),
        };
        number.filter(|number| number.fract() == 0.0).map(|number| number as i64).ok_or("a whole number")
    }

    fn flag(&self) -> Result<bool, &'static str> {
        self.whole().ok().filter(|number| matches!(number, 0 | 1)).map(|number| number == 1).ok_or("true or false")
    }

    /// A cell of names, or one text in which spaces, commas or semicolons part the names that are not in quotes.
    fn paths(&self) -> Result<Vec<PathBuf>, &'static str> {
        const WANTED: &str = "file names, as text or a cell";
        if let Setting::Value(Value::Cell(cell)) = self {
            return cell.items().iter().map(|item| item.as_text().map(PathBuf::from).ok_or(WANTED)).collect();
        }
        let text = self.text().map_err(|_| WANTED)?;
        let parts = text.split('"').enumerate().flat_map(|(at, part)| {
            part.split(move |c: char| at % 2 == 0 && (c.is_whitespace() || c == ',' || c == ';'))
        });
        Ok(parts.filter(|part| !part.is_empty()).map(PathBuf::from).collect())
    }
}
