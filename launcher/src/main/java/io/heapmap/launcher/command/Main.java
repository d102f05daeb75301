package io.heapmap.launcher.command;

import io.heapmap.launcher.ChildProcess;
import io.heapmap.launcher.LauncherException;
import java.io.IOException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

@Command(
        name = "./heapmap",
        subcommands = {
            DemoCommand.class,
            SqlCommand.class,
            ServeCommand.class,
            SampleCommand.class,
            DashboardCommand.class
        })
public final class Main {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Main() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler((failure, _, _) -> report(failure))
                .execute(arguments));
    }

    private static int report(Exception failure) throws Exception {
        if (ChildProcess.allAreStopping()) {
            return 1;
        }
        switch (failure) {
            case LauncherException _ -> Terminal.say(failure.getMessage());
            case IOException _ -> Terminal.say(failure.toString());
            default -> throw failure;
        }
        return 1;
    }
}
