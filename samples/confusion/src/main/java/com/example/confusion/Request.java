package com.example.confusion;

import java.io.InputStream;

/** The body's type is wider than any caller needs, which is the opening. */
record Request(String path, InputStream body) {}
