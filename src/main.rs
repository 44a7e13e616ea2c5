fn main() -> std::process::ExitCode {
    throng::Throng::new().run()
}
