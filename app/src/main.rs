fn main() -> std::process::ExitCode {
    mat2cuda::cli::main()
}
