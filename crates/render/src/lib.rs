//! Tiller's renderer: counted GPU resources, passes and read-back.
