import { scratch } from "../../support/scratch.js";

/** Makes `folder` the only installation of .NET, whatever this machine has. */
export function useSdk(folder = scratch()) {
  process.env.DOTNET_ROOT = process.env.NUGET_PACKAGES = process.env["ProgramFiles(x86)"] = folder;
}

useSdk();

export const project = (body = "", sdk = "Microsoft.NET.Sdk") => `<Project Sdk="${sdk}">${body}</Project>`;
