#[global_allocator]
static ALLOCATOR: mat2cuda_core::Allocator = mat2cuda_core::Allocator;

fn main() -> std::process::ExitCode {
    mat2cuda::cli::main()
}
