package com.example.vault;

import org.apache.commons.io.FilenameUtils;

public class Vault {
  public String open(String file) {
    return "the secret of " + FilenameUtils.getBaseName(file);
  }
}
